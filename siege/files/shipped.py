"""Finding a file from a name that ships, or a path."""

from importlib.resources import files
from pathlib import Path

from siege.reading import InputError, folded, suggestion


def shipped(folder: str = "") -> dict[str, Path]:
    """The files that ship, by name: maps, or those in a folder of the maps such as `"scenarios"`."""
    paths = Path(str(files("siege.maps")), folder).glob("*.toml")
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem)}


def locate(name_or_path: str | Path, what: str = "map", folder: str = "", beside: Path = Path()) -> Path:
    """A file that exists wins over a name that ships. A relative path starts from `beside`."""
    path, known = beside / name_or_path, shipped(folder)
    name = folded(str(name_or_path))
    try:
        if path.exists() and not path.is_dir():
            return path
        is_folder = path.is_dir()
    except OSError as error:
        raise InputError(name_or_path, "", f"cannot be read: {error.strerror}") from None
    if name in known:
        return known[name]
    if is_folder:
        raise InputError(name_or_path, "", f"this is a folder, not a {what}")
    raise InputError(
        name_or_path, "", f"no such file, and no {what} of that name ships; {suggestion(path.stem, known)}"
    )
