"""The labels and the fitting of the judge that chooses a timeline's rows."""
