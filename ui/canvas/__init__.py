"""The live preview, with its handles and its stage."""
