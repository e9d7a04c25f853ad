"""Bad input for siege's own readers and window. Each case must give a clear error or something that can be used."""
