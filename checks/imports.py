"""Finds import cycles between the modules of each Rust crate: imports.py [CRATE...]

Cargo refuses a cycle between crates, but not one inside a crate. An import counts against the module that
defines the item, through any re-exports. Folders count too: two may not import each other, whichever of
their files do it. Unit tests may import anything.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

Name = tuple[str, ...]

NOT_CODE = re.compile(r"""//[^\n]*|\br(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
UNIT_TESTS = re.compile(r"#\[cfg\(test\)\]\s*mod \w+ \{.*", re.DOTALL)
USE = re.compile(r"\buse\s+([\w\s:{},*]+);")
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")


@dataclass
class Module:
    """What a file imports, by the name that it gives each item, and the rest of its code."""

    imports: list[tuple[str, Name]]
    code: str


def leaves(tree: str) -> Iterator[tuple[str, Name]]:
    """The name and the path of each item of a `use` tree, such as `a::{b, c::d as e}`."""
    prefixes: list[list[str]] = [[]]
    path: list[str] = []
    alias = None
    for token in [*re.findall(r"as\s+\w+|\w+|[{},*]", tree), ","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token in ",}":
            if path:
                whole = prefixes[-1] + ([] if path == ["self"] else path)
                yield alias or whole[-1], tuple(whole)
            if token == "}":
                prefixes.pop()
        elif renamed := re.fullmatch(r"as\s+(\w+)", token):
            alias = renamed[1]
            continue
        else:
            path.append(token)
            continue
        path, alias = [], None


def parse(source: str) -> Module:
    code = UNIT_TESTS.sub("", NOT_CODE.sub("", source))
    return Module([leaf for tree in USE.findall(code) for leaf in leaves(tree)], USE.sub("", code))


def modules_of(crate: Path) -> dict[Name, Module]:
    modules = {}
    for file in (crate / "src").rglob("*.rs"):
        parts = file.relative_to(crate / "src").with_suffix("").parts
        if parts[0] not in ("main", "bin"):
            modules[parts[:-1] if parts[-1] in ("lib", "mod") else parts] = parse(file.read_text("utf-8"))
    return modules


def home(modules: dict[Name, Module], start: Name, path: Name) -> Name | None:
    """The module that defines what `path` names in the module `start`, if it is in this crate."""
    here = start
    for place, segment in enumerate(path):
        if segment in ("crate", "super", "self"):
            here = {"crate": (), "super": here[:-1], "self": here}[segment]
        elif (*here, segment) in modules:
            here = (*here, segment)
        elif place == 0:
            return None
        else:
            passed_on = dict(modules[here].imports).get(segment)
            return home(modules, here, passed_on + path[place + 1 :]) if passed_on else here
    return here


def edges(modules: dict[Name, Module]) -> Iterator[tuple[Name, Name]]:
    """Each module with each that it depends on. Passing an item on without using it is no dependence."""
    for name, module in modules.items():
        words = set(re.findall(r"\w+", re.sub(r"\bmod \w+;", "", module.code)))
        has_code = bool(words & {"fn", "struct", "enum", "trait", "const", "static", "type"})
        has_children = any(other[:-1] == name for other in modules if other)
        used = [path for alias, path in module.imports if alias in words or has_code and not has_children]
        for path in used + [tuple(path.split("::")) for path in PATH.findall(module.code)]:
            target = home(modules, name, path)
            if target is not None and target != name:
                yield name, target


def cycle(modules: dict[Name, Module]) -> list[str]:
    """The modules or folders on one cycle, each importing the next. Empty if there is none."""
    files: defaultdict[Name, set[Name]] = defaultdict(set)
    folders: defaultdict[Name, set[Name]] = defaultdict(set)
    for source, target in edges(modules):
        files[source].add(target)
        forks = [depth for depth, pair in enumerate(zip(source, target, strict=False)) if pair[0] != pair[1]]
        if forks:
            folders[source[: forks[0] + 1]].add(target[: forks[0] + 1])
    try:
        for graph in (files, folders):
            TopologicalSorter(graph).prepare()
    except CycleError as error:
        return ["::".join(name) or "crate" for name in reversed(error.args[1])]
    return []


def main(names: list[str]) -> int:
    crates = [ROOT / "crates" / name for name in names] or sorted((ROOT / "crates").iterdir())
    cycles = {crate.name: found for crate in crates if (found := cycle(modules_of(crate)))}
    for name, found in cycles.items():
        print(f"{name} has an import cycle: {' -> '.join(found)}")
    return 1 if cycles else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
