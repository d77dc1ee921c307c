from pathlib import Path

from beetle_kiosk import modes
from beetle_kiosk.engine.settings import Settings


def test_every_folder_is_listed():
    folders = {path.parent.name for path in Path(modes.__file__).parent.glob("*/__init__.py")}
    assert {mode.load.__module__.rpartition(".")[2] for mode in modes.ALL_MODES} == folders


def test_a_drives_key_changes_only_a_table():
    keyed = [modes.mode_for(Settings(mode=name, drive_key="sesame")) for name in modes.MODES]
    assert keyed == [modes.drive_table.MODE, modes.exhibit.MODE, modes.classroom.MODE]
    assert modes.mode_for(Settings()) is modes.table.MODE
