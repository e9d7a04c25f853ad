"""The siege of Rome, as a miniatures game under the DBA rules. Unofficial."""
