"""Events, sums and reports as sentences, for window, terminal and paper alike."""
