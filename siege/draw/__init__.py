"""A position as pixels."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
