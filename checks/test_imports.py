"""The check for import cycles finds each kind of cycle, and nothing else."""

from imports import cycle, leaves, parse


def cycle_of(**files):
    names = {name: () if name == "lib" else tuple(name.split("__")) for name in files}
    return cycle({names[name]: parse(source) for name, source in files.items()})


def test_use_trees_are_flattened():
    assert list(leaves("a::{self, b, c::{d as e}}")) == [
        ("a", ("a",)),
        ("b", ("a", "b")),
        ("e", ("a", "c", "d")),
    ]


def test_a_re_export_neither_makes_a_cycle_nor_hides_one():
    lib = "mod a; mod b; pub use a::A; pub use b::B;"
    assert not cycle_of(lib=lib, a="use crate::B; pub struct A(B);", b="pub struct B;")
    found = cycle_of(lib=lib, a="use crate::B; pub struct A(B);", b="pub struct B(Box<crate::A>);")
    assert set(found) == {"a", "b"}


def test_a_child_may_not_import_from_a_parent_that_uses_it():
    assert cycle_of(lib="", a="mod b; pub struct A(b::B);", a__b="use super::A; pub struct B(Box<A>);")


def test_folders_may_not_import_each_other_through_different_files():
    files = {"lib": "", "a": "", "a__x": "fn f() { crate::b::y::g() }", "a__z": "pub fn h() {}", "b": ""}
    assert set(cycle_of(**files, b__y="pub fn g() { crate::a::z::h() }")) == {"a", "b"}


def test_comments_strings_and_unit_tests_do_not_count():
    b = '/// [`crate::a::A`]\nconst B: &str = "crate::a::A";\n#[cfg(test)]\nmod tests { use crate::a::A; }'
    assert not cycle_of(lib="", a="pub struct A(crate::b::B);", b=b)
