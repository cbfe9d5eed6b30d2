"""Converts every page at a path, writes the lessons and their files, and lists what was lost."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from app.authoring.formulas import Katex, KatexMissing
from app.authoring.importers.assignment.packages import add_packages, is_installed, needed_packages
from app.authoring.importers.lessons.convert.converting import convert_page
from app.authoring.importers.lessons.convert.files import PathFiles
from app.authoring.importers.lessons.convert.links import LinkResolver
from app.authoring.importers.lessons.convert.page import Page
from app.authoring.importers.lessons.model import BadPage
from app.authoring.importers.lessons.source.contents import (
    SCRIPT,
    Contents,
    PathContents,
    find_contents,
)
from app.authoring.importers.lessons.source.reading import read_page
from app.authoring.importers.model import Destination, Imported, NothingToImport
from app.authoring.scaffolds import (
    ScaffoldError,
    declare_path,
    lesson_file,
    open_course,
    slugify,
    validate_settings,
    write_files,
)
from app.course import Course, read_course
from app.course.outline import LEVEL
from app.course.settings import FILE
from grader.exercise import is_test_file


def import_(source: Path, destination: Destination) -> list[Imported]:
    """Raises ScaffoldError, having written nothing. In a folder, a bad page is only listed."""
    course = open_course(destination.root)
    validate_settings(destination.root)
    try:
        contents = find_contents(source)
    except BadPage as error:
        raise ScaffoldError(f"{error}.") from None
    _refuse_tests(source, contents)
    titles, pages, refused = dict[str, str](), list[Page](), list[str]()
    for section in _sections(contents, destination):
        path = _choose_path(section, source, destination, course, titles)
        titles[path] = section.title
        files = PathFiles(destination.root / "lessons" / path)
        converted = list(_convert(section, contents, files, refused))
        _name_lessons(converted, path, course, destination)
        pages += converted
    if not pages and source.is_file():
        raise ScaffoldError(f"{refused[0]}.")
    left_out = [f"{x.relative_to(contents.root)}: {why}" for x, why in contents.left_out.items()]
    if not pages:
        raise NothingToImport([*refused, *left_out])
    written = _write(pages)
    if len(titles) > 1:
        (course.root / FILE).touch()  # It holds the order of the paths.
    for path in dict.fromkeys(page.files.folder.name for page in pages):
        declare_path(course, path, titles[path])
    lessons = [page.lesson for page in pages if page.lesson]
    notes = {
        "Put beside the lessons:": _list_files([x for x in written if x not in lessons]),
        "Not imported:": [*refused, *left_out],
        "Hidden in the source, so left out:": [x for page in pages for x in page.notes.hidden],
        "Not carried over:": [x for page in pages for x in page.notes.skipped],
        "To review:": [x for page in pages for x in page.notes.to_review],
        "Problems in the new lessons:": _problems(lessons, destination.root),
        **_add_packages(pages, course),
    }
    notes = {heading: list(dict.fromkeys(items)) for heading, items in notes.items()}
    return [
        Imported(lesson, notes if page is pages[-1] else {}, True, page.source.file)
        for lesson, page in zip(lessons, pages, strict=True)
    ]


def _refuse_tests(source: Path, contents: Contents) -> None:
    """Refuses a test file, which a lesson would publish, and a folder of tests with a statement."""
    pages = [file for section in contents.sections for file in section.files]
    test = next(filter(_is_test_module, contents.files or pages), None)
    if test and len(pages) <= 1:
        what = "is a file of tests" if source.is_file() else f"has tests, such as {test.name}"
        raise ScaffoldError(
            f"{source} {what}. Tests are used as they are, with no import: run "
            "`etude new exercise TITLE --kind tests`, and put your tests, starter and solution "
            "in place of its samples. To make a lesson of a page beside them, name that page."
        )


def _is_test_module(file: Path) -> bool:
    if file.suffix != ".py" or not is_test_file(file.name, b""):
        return False
    with file.open("rb") as module:
        source = module.read(100_000)
    return b"def test" in source and not SCRIPT.search(source)


def _sections(contents: Contents, destination: Destination) -> list[PathContents]:
    if destination.path is None:
        return contents.sections
    return [PathContents("", [file for section in contents.sections for file in section.files])]


def _choose_path(
    section: PathContents,
    source: Path,
    destination: Destination,
    course: Course,
    taken: dict[str, str],
) -> str:
    """A page joins the first path. A folder, or each part of a book, becomes a new one."""
    if destination.path or source.is_file():
        return Path(lesson_file(course, "", destination.path, destination.level)).parent.name
    path = slugify(section.title) or slugify(source.resolve().name) or "imported"
    path = f"{path}-{len(taken) + 1}" if path in taken else path
    if any(each.key == path for each in course.paths):
        hint = f"to add these pages to it, give --path {path}, or else another --path"
        raise ScaffoldError(f'The course already has the path "{path}"; {hint}.')
    return path


def _convert(
    section: PathContents, contents: Contents, files: PathFiles, refused: list[str]
) -> Iterator[Page]:
    for file in section.files:
        before = dict(files.files)
        try:
            page = Page(read_page(file, contents), contents, files)
            convert_page(page)
            _refuse_if_published(page)
            # An empty page that is named alone still becomes a lesson, to be filled in.
            if contents.files and not any(block.text.strip() for block in page.source.blocks):
                raise BadPage(f"{file} has nothing that learners would see")
        except BadPage as error:
            files.files = before
            refused.append(str(error))
        else:
            yield page


def _refuse_if_published(page: Page) -> None:
    """A lesson publishes the files beside it that its cells name, and its source may be one."""
    file = page.source.file
    is_beside = file.resolve().is_relative_to(page.files.folder.resolve())
    if is_beside and page.notes.hidden and any(file.name in code for code in page.code):
        why = "names itself, so learners could download it with its hidden parts"
        raise BadPage(f"{file} {why}; move it out of the course")


def _name_lessons(pages: list[Page], path: str, course: Course, destination: Destination) -> None:
    level = destination.level
    for page in pages:
        page.lesson = destination.root / lesson_file(course, page.title, path, level)
        numbered = LEVEL.match(page.lesson.name)
        assert numbered is not None
        level = int(numbered[1]) + 1


def _write(pages: list[Page]) -> list[Path]:
    """Writes the lessons and their files, or on an error none of them."""
    resolver, files = LinkResolver(pages), dict[Path, bytes]()
    for page in pages:
        assert page.lesson is not None
        # An output can have a lone surrogate (half of an emoji), which UTF-8 cannot encode.
        files[page.lesson] = resolver.resolve(page).encode(errors="replace")
    for page in pages:
        files |= {page.files.folder / name: data for name, data in page.files.files.items()}
    new_folders = {page.files.folder for page in pages if not page.files.folder.exists()}
    new_files = [file for file in files if not file.exists()]
    try:
        for file, data in files.items():
            write_files(file.parent, {file.name: data})
    except OSError:
        for file in new_files:
            with suppress(OSError):
                file.unlink()
        for folder in new_folders:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    return list(files)


def _list_files(files: list[Path]) -> list[str]:
    """Images have made-up names, so they are only counted."""
    others = [str(file) for file in files if file.parent.name != "images"]
    count = len(files) - len(others)
    return [*others, *([f"{count} image{'s' * (count > 1)}"] if count else [])]


def _problems(lessons: list[Path], root: Path) -> list[str]:
    """Returns what `etude check` would find in the lessons without running them."""
    loaded, names = read_course(root), {x.relative_to(root).as_posix() for x in lessons}
    problems = [problem for problem in loaded.problems if problem.file in names]
    with suppress(KatexMissing):
        problems += Katex().validate(x for x in loaded.formulas if x.file in names)
    return [str(problem) for problem in sorted(problems)]


def _add_packages(pages: list[Page], course: Course) -> dict[str, list[str]]:
    needed = (needed_packages("\n".join(x.code), x.own_modules) for x in pages)
    packages = sorted(set().union(*needed) - set(course.packages))
    if added := list(filter(is_installed, packages)):
        add_packages(course.root, course.packages, added)
    return {
        "Added to the packages in course.toml:": added,
        "Install these, and add them to the packages in course.toml:": [
            name for name in packages if name not in added
        ],
    }
