import pytest

from assetgen import AssetgenError, load_recipe, make
from tests.authoring.samples import BODY_LINE, write


@pytest.mark.parametrize("saved", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("height = = 2", "SyntaxError"),
        ("height = 1 / 0", "ZeroDivisionError"),
        ("import absent_module", "ModuleNotFoundError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("ag.Wind(lean=9)", "wind.lean cannot be 9"),
        ("ag.Mesh([1, 2], [])", "positions must have shape"),
        ("import _faulty", "_faulty.py"),
    ],
)
def test_a_fault_shows_the_recipes_own_line(body, cause, saved):
    write("_faulty.py", "def (")
    file = write(body=body, **saved)
    with pytest.raises(AssetgenError) as raised:
        make(file)
    where, line = str(raised.value).splitlines()
    assert where.startswith(f"{file.absolute()}:{BODY_LINE}: ")
    assert cause in where
    assert line.strip() == body


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ("height=1.0", "needs a type and a default"),
        ("height: float", "needs a type and a default"),
        ("**more: int", "needs a type and a default"),
        ("height: dict = {}", "cannot be set from a command"),
        ("height: Annotated[float, ag.param('', 0, 1)] = 2", "height cannot be 2"),
        ("seed: int = 0", "rng: Random"),
        ("windmap_set: int = 7", "choose another name"),
    ],
)
def test_a_bad_declaration_is_refused_on_loading(parameters, message):
    with pytest.raises(AssetgenError, match=message):
        load_recipe(write(parameters=parameters))


@pytest.mark.parametrize("name", ["name", "out", "self", "recipe", "settings", "wind", "force"])
def test_a_parameter_may_share_a_name_with_an_option(name):
    file = write(parameters=f"{name}: int = 1", body=f"height = {name}")
    mesh = make(file, settings={name: "2"}).parts[0].mesh
    assert mesh.positions[:, 1].max() == pytest.approx(2)


def test_the_result_must_be_an_asset():
    with pytest.raises(AssetgenError, match="must return an Asset, not NoneType"):
        make(write(body="return"))


def test_a_direct_call_is_validated():
    reed = load_recipe(write())
    with pytest.raises(AssetgenError, match="Did you mean 'height'"):
        reed(hieght=1)
    with pytest.raises(AssetgenError, match="Allowed"):
        reed(height=float("nan"))
