"""The models of Bourgois and Poibeau's *The Elephant in the Coreference Room*, as published."""
