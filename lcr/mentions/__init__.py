"""The nested BiLSTM-CRF mention detector."""
