"""The siege of Rome, as a miniatures game under the DBA rules. Unofficial."""

import os

# pygame would greet standard output, where `--json` promises one object and nothing else.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
