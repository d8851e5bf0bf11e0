"""Importing the notation module of a user's own notebook, which lies beside that notebook."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from helpers.errors import InputError


def load(notebook: Path, name: str) -> str:
    """Import the notation if it is beside the notebook, and return the name that it then has.

    That is another name only if some other module has this one. The folder hides no module, and
    the notation's own neighbours are forgotten again, as another folder may have their names.
    """
    folder, known = notebook.parent, set(sys.modules)
    file = folder / f"{name.replace('.', '/')}.py"
    if not file.is_file():
        return name
    search_path = list(sys.path)
    sys.path.append(str(folder))
    try:
        found = find_spec(name)
        if found and found.origin and file.resolve() == Path(found.origin).resolve():
            import_module(name)
        elif "." in name:
            raise ImportError("another package has that name; rename one")
        else:
            name += "_of_" + notebook.stem.replace(".", "_")
            spec: Any = spec_from_file_location(name, file)
            sys.modules[name] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])
    except Exception as error:
        raise InputError(f"{file}: the notation cannot be imported: {error}") from None
    finally:
        sys.path[:] = search_path
    for neighbour in sys.modules.keys() - known - {name}:
        if getattr(sys.modules[neighbour], "__file__", "") == str(folder / f"{neighbour}.py"):
            del sys.modules[neighbour]
    return name
