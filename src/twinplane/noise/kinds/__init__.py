"""One file a kind of noise. Its name is the config's, and it defines ``KIND``."""
