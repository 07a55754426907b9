"""MSCAW-coref (Liu et al.): links between head words, each then grown into a span."""
