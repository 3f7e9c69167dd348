"""The catalogues, one for each language, and the tools that update and compile them."""
