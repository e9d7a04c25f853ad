"""The window: screens, input and panels."""
