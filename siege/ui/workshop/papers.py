"""Starting, opening, saving and printing a map, none of which discards work unasked."""

import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from siege.draw.plan import plan_png
from siege.files.exports import write_whole
from siege.files.home import home
from siege.files.maps import read_map
from siege.files.maps_writing import write_map
from siege.files.shipped import shipped
from siege.reading import InputError
from siege.sheets.setup import setup_sheet
from siege.table.surface import Table
from siege.table.units import Scale
from siege.ui.dialogs import UNITS, Answers, Dialog, Question, complain
from siege.ui.kit import Kit
from siege.ui.window import Key, Window
from siege.ui.workshop.choosing import OpenMap, SaveAs
from siege.ui.workshop.draft import Draft, Unfit
from siege.ui.workshop.errand import Errand
from siege.works.layout import BIG, STANDARD, Layout
from siege.works.placement import check

UNNAMED = "New layout"
_FORMATS = {"a4": "Set-up sheet, A4 (PDF)", "letter": "Set-up sheet, Letter (PDF)", "png": "Picture (PNG)"}


def maps_folder() -> Path:
    """The player's own. If it cannot be made, saving there will say why."""
    with suppress(OSError):
        (home() / "maps").mkdir(parents=True, exist_ok=True)
    return home() / "maps"


def _contents(path: Path | None) -> bytes | None:
    try:
        return path.read_bytes() if path else None
    except OSError:
        return None


class Papers:
    """`tell` shows the user a line of news."""

    def __init__(self, window: Window, draft: Draft, tell: Callable[[str], object]) -> None:
        self.window, self.draft, self.tell = window, draft, tell
        self.printing = Errand()
        self._on_disk: bytes | None = None
        self._sheet = Path()

    def unless_unsaved(self, go: Callable[[], object]) -> None:
        if self.draft.is_unsaved:
            answers: Answers = {"Save": partial(self.save, go), "Discard": go, "Stay": None}
            text = f"{self.draft.layout.name} has changes that are not saved."
            self.window.open(Question(self.window, "Save this layout first?", text, answers))
        else:
            go()

    def new(self) -> None:
        def begin(table: Table) -> None:
            self.draft.begin(Layout(UNNAMED, table, scale=self.draft.scale))

        if self.draft.keeps_kind:
            self.draft.change(replace(self.draft.layout, bastions=(), roads=(), terrain=()))
            return
        show = self.draft.scale.show
        tables = {"Standard table": STANDARD, "Big table": BIG}
        text = "\n".join(f"{name}: {show(each.width)} by {show(each.depth)}." for name, each in tables.items())
        answers = {name: partial(self.unless_unsaved, partial(begin, each)) for name, each in tables.items()}
        self.window.open(Question(self.window, "Start from an empty table", text, {**answers, "Cancel": None}))

    def open(self) -> None:
        self.window.open(OpenMap(self.window, maps_folder(), self.load))

    def load(self, path: Path) -> None:
        """Raises `InputError`. A map that ships is never written over, so it has to be saved under a new name."""
        layout = read_map(path)
        if self.draft.keeps_kind:
            try:
                self.draft.change(layout)
            except Unfit as error:
                raise InputError(path, "", str(error)) from None
            self.draft.path = None
        else:
            self.unless_unsaved(partial(self._begin, path))

    def _begin(self, path: Path) -> None:
        """It is read again, since saving first may have changed that very file."""
        try:
            self.adopt(read_map(path), path)
        except InputError as error:
            complain(self.window, "That file cannot be used", error)

    def adopt(self, layout: Layout, path: Path | None) -> None:
        ships = path and path.resolve() in [each.resolve() for each in shipped().values()]
        self.draft.begin(layout, path.absolute() if path and not ships else None)
        self._on_disk = _contents(self.draft.path)

    def save(self, then: Callable[[], object] | None = None) -> None:
        path = self.draft.path
        if path is None:
            self.save_as(then)
        elif _contents(path) in (self._on_disk, None):
            self._try(path, then)
        else:
            answers = {"Save as…": partial(self.save_as, then), "Replace it": partial(self._try, path, then)}
            text = f"{path} has been changed by something else since it was opened."
            self.window.open(Question(self.window, "That file has changed", text, {**answers, "Cancel": None}))

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        self._ask("Save the map", ".toml", partial(self._write, then=then))

    def _ask(self, title: str, suffix: str, write: Callable[[Path], object]) -> None:
        path = self.draft.path
        folder, name = (path.parent, path.stem) if path else (maps_folder(), self.draft.layout.name)
        self.window.open(SaveAs(self.window, title, suffix, write, folder, name))

    def _try(self, path: Path, then: Callable[[], object] | None) -> None:
        try:
            self._write(path, then)
        except InputError as error:
            complain(self.window, "The map was not saved", error)

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        """A map that has never been a file is written in the units that are shown."""
        draft, layout = self.draft, self.draft.settled
        write_map(layout if layout.source.text else replace(layout, scale=draft.scale), path)
        draft.saved, draft.path, self._on_disk = layout, path, _contents(path)
        self.tell(f"Saved as {path}")
        if then:
            then()

    def print(self) -> None:
        self.window.open(Print(self.window, self.draft.scale, self._name_sheet))

    def _name_sheet(self, format: str, scale: Scale) -> None:
        verdict = check(replace(self.draft.settled, scale=scale))
        job = partial(plan_png, verdict) if format == "png" else partial(setup_sheet, verdict, format)

        def start(path: Path) -> None:
            self.tell(f"Writing {path}…")
            self.printing.start(job, partial(self._printed, path))

        self._ask("Print to a file", ".png" if format == "png" else ".pdf", start)

    def _printed(self, path: Path, data: bytes) -> None:
        try:
            write_whole(path, data)
        except InputError as error:
            self.tell("")
            complain(self.window, "It was not written", error)
        else:
            self._sheet = path
            self.tell(f"Wrote {path}")

    def has_printed(self, news: str) -> bool:
        """Whether that is the news of it."""
        return news == f"Wrote {self._sheet}"

    def show_printed(self) -> None:
        if not webbrowser.open(self._sheet.absolute().as_uri()):
            raise Unfit(f"No program was found to open {self._sheet}")


class Print(Dialog):
    def __init__(self, window: Window, scale: Scale, then: Callable[[str, Scale], object]) -> None:
        super().__init__(window)
        self.then, self.format, self.base_width = then, "a4", scale.base_width
        self.unit = scale.unit.on_a_tape

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Enter", "Choose the file", self._go_on), *super().shortcuts())

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, "Print the table", 500, 266)
        places = [(body.x + 160, body.y + 42 * number, body.w - 160, 32) for number in range(3)]
        for place, words in zip(places, ("As a", "Distances in", "Measured for"), strict=True):
            kit.label((body.x, place[1], 150, 32), words)
        kit.choice(places[0], _FORMATS, self.format, partial(setattr, self, "format"))
        kit.choice(places[1], UNITS, self.unit, partial(setattr, self, "unit"))
        bases = {40: "40 mm bases", 60: "60 mm bases"}
        kit.choice(places[2], bases, self.base_width, partial(setattr, self, "base_width"))
        self.buttons(kit, body, {"Continue": self._go_on, "Cancel": self.window.close})

    def _go_on(self) -> None:
        self.window.close()
        self.then(self.format, Scale(self.unit, self.base_width))
