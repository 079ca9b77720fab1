"""Unity's shaders compile against a stand-in for URP, and on demand against Unity's own sources.

docs/development.md says what each variable names.
"""

import ctypes
import os
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

import assetgen as ag
from assetgen.engines import unity
from assetgen.engines.unity.shaders import INSTALLED, shader_for
from tests.engines.covered import sheltered
from tests.test_shipped_files import shader_lab
from tests.tools import program

# What Unity's compiler defines for a desktop build.
PLATFORM = ["SHADER_API_D3D11", "SHADER_API_DESKTOP", "SHADER_TARGET=45", "UNITY_VERSION=60000000"]
# URP pastes this macro's name, counting on a preprocessor that expands it first.
PLATFORM += ["UNITY_BUILTINS_WITH_WORLDTOOBJECTARRAYArray=unity_Builtins0Array"]
STOCK = [Path(path).stem for path in unity.shared_files() if path.endswith(".shader")]
BEHIND = """
void bands_surface(Fragment f, inout Surface s) {
    s.emission = look_behind(f, vec2(0.0, 0.0)).colour * texture(u_bands_mask, f.uv).r;
    s.alpha = float(u_bands_count % 2 << 1) * u_wind_speed;
} // ENDHLSL
"""


def given(variable):
    return Path(os.environ.get(variable) or pytest.fail(f"Set {variable}"))


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """As it is once installed in a project."""
    folder = tmp_path_factory.mktemp("project") / "Packages"
    write(folder, unity.shared_files())
    return (folder / unity.PACKAGE).rename(folder / unity.PACKAGE.rstrip("~"))


@cache
def slang():
    library = ctypes.CDLL(str(given("SLANG_LIBRARY")))
    library.spCreateSession.restype = library.spCreateCompileRequest.restype = ctypes.c_void_p
    library.spGetDiagnosticOutput.restype = ctypes.c_char_p
    return library, ctypes.c_void_p(library.spCreateSession(None))


def with_stand_in(file, stage, entry, flags):
    urp = Path(__file__).with_name("urp_stand_in")
    words = [program("glslangValidator"), "-D", "-V", "-Od", "--auto-map-bindings", f"-I{urp}"]
    words += ["-S", stage[:4], "-e", entry, *flags, file]
    done = subprocess.run(words, capture_output=True, text=True)
    return done.stdout[:1000] if done.returncode else ""


def with_urp(file, stage, entry, flags):
    words = [file, "-I", given("URP_PROJECT"), "-entry", entry, "-stage", stage, "-target", "spirv"]
    # Probe volumes are newer than these includes.
    words += ["-O0", *(each for each in flags if "PROBE_VOLUMES" not in str(each))]
    library, session = slang()
    request = ctypes.c_void_p(library.spCreateCompileRequest(session))
    arguments = (ctypes.c_char_p * len(words))(*map(os.fsencode, words))
    failed = library.spProcessCommandLineArguments(request, arguments, len(words)) < 0
    failed = failed or library.spCompile(request) < 0
    said = library.spGetDiagnosticOutput(request).decode()
    library.spDestroyCompileRequest(request)
    return (said[said.find("error") :][:1000] or "failed") if failed else ""


@pytest.fixture(
    params=[
        pytest.param(with_stand_in, marks=pytest.mark.slow),
        pytest.param(with_urp, marks=pytest.mark.unity),
    ]
)
def errors_in(request, package):
    def compiled(source, stage, entry, keywords=(), folder=package / "Shaders"):
        file = folder / "pass.hlsl"
        file.write_text(source)
        defines = [*PLATFORM, f"SHADER_STAGE_{stage.upper()}", *keywords]
        flags = [f"-D{each}" + "=1" * ("=" not in each) for each in defines]
        return request.param(
            file, stage, entry, [*flags, f"-I{package.parents[1]}", "-o", package / "pass.spv"]
        )

    return compiled


def variants(body):
    """Every keyword is on in at least one, and fields are drawn without Unity's instancing."""
    sets = [line.split() for line in re.findall(r"#pragma multi_compile\w* _ (.*)", body)]
    sets = [each for each in sets if each != ["ASSETGEN_FIELD"]]
    sets += [["FOG_LINEAR", "FOG_EXP", "FOG_EXP2"]] * ("multi_compile_fog" in body)
    for index in range(max([2, *map(len, sets)])):
        yield [each[index % len(each)] for each in (["INSTANCING_ON", "ASSETGEN_FIELD"], *sets)]
    yield []


def compiled_passes(errors_in, file):
    text = file.read_text("utf-8")
    assert shader_lab(text) == ""
    source = re.search(r"HLSLINCLUDE(.*?)ENDHLSL", text, re.S)[1]
    passes = dict(re.findall(r'Name "(\w+)".*?HLSLPROGRAM(.*?)ENDHLSL', text, re.S))
    for body in passes.values():
        for keywords in variants(body):
            for stage, entry in re.findall(r"#pragma (vertex|fragment) (\w+)", body):
                assert not (said := errors_in(source, stage, entry, keywords, file.parent)), said
    return list(passes)


@pytest.mark.parametrize("name", STOCK)
def test_every_pass_compiles(package, errors_in, name):
    passes = compiled_passes(errors_in, package / f"Shaders/{name}.shader")
    assert len(passes) == {"Water": 1, "Spray": 3}.get(name, 4)


def test_the_new_effect_compiles_in_its_bundle(errors_in):
    ag.new("bands", effect=True)
    folder = ag.build("bands", engines="unity", preview=False).folder
    assert len(compiled_passes(errors_in, folder / "unity_shaders/Bands.shader")) == 4


def test_a_users_material_under_sheltered_snow_compiles(errors_in):
    folder = sheltered("outputs", "cabin", "unity")
    shader = folder / "unity_shaders/Plain__shelter__pbr__snow.shader"
    assert len(compiled_passes(errors_in, shader)) == 4


@pytest.mark.parametrize("alone", [False, True], ids=["on foliage", "reading the scene"])
def test_so_does_an_effect_in_other_company(errors_in, tmp_path, alone):
    ag.new("bands", effect=True)
    if alone:
        declared = Path("effects/bands/effect.py")
        traits = 'lighting="unlit", reads_scene=True, cut_out=True, blend=True'
        text = declared.read_text().replace('lighting="solid"', traits)
        declared.write_text(
            text + '    count: int = 3\n    slots = {"mask": ag.Slot((0.0, 0.5, 1.0))}\n'
        )
        Path("effects/bands/bands.glsl").write_text(BEHIND)
    bands = ag.load_effect("bands")()
    layered = ag.Material(ag.Foliage(), wind=ag.Wind(), layers=[bands])
    path, files = shader_for((ag.Material(bands) if alone else layered).shader)
    write(tmp_path, files)
    assert len(compiled_passes(errors_in, tmp_path / path)) == (2 if alone else 4)


def test_the_shader_graph_function_compiles_and_a_wrong_call_does_not(errors_in):
    source = """
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
        #include "ShaderGraph.hlsl"
        float4 Node(float3 at : POSITION, float2 uv : TEXCOORD0) : SV_POSITION {
            float3 bent, normal;
            AssetgenPlant_float(at, at, uv, uv, uv, uv, 1, 0, 1, -1, 1, 0, bent, normal);
            return float4(bent + normal, 1);
        }"""
    assert errors_in(source, "vertex", "Node") == ""
    assert errors_in(source.replace("uv, uv, 1", "1"), "vertex", "Node")


def test_every_include_is_part_of_a_compiled_shader(package):
    folder = package / "Shaders"
    reached, waiting = set(), [*folder.glob("*.shader"), folder / "ShaderGraph.hlsl"]
    while waiting:
        if (file := waiting.pop()) not in reached:
            reached.add(file)
            names = re.findall(r'#include "(?!Packages/com.unity)(.+)"', file.read_text())
            waiting += [folder / name.removeprefix(f"{INSTALLED}/") for name in names]
    assert set(folder.rglob("*.hlsl")) - {folder / "pass.hlsl"} <= reached


@pytest.mark.unity
def test_the_scripts_bind_to_unitys_api(package, tmp_path):
    dotnet = given("DOTNET_ROOT")
    roslyn = max(dotnet.glob("sdk/*/Roslyn/bincore"))
    runtime = max(dotnet.glob("shared/Microsoft.NETCore.App/*"))
    libraries = [*roslyn.glob("Microsoft.CodeAnalysis*.dll")]
    for each in libraries:
        (tmp_path / each.name).symlink_to(each)
    libraries += max(dotnet.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*")).glob("*.dll")
    framework = f'{{"name": "Microsoft.NETCore.App", "version": "{runtime.name}"}}'
    (tmp_path / "bind.runtimeconfig.json").write_text(
        f'{{"runtimeOptions": {{"framework": {framework}}}}}'
    )
    binder = [Path(__file__).with_name("unity_bind.cs"), f"-out:{tmp_path / 'bind.dll'}"]
    references = [f"-r:{each}" for each in libraries]
    subprocess.run([dotnet / "dotnet", roslyn / "csc.dll", *binder, *references], check=True)

    (package / "Wrong.cs").write_text("class Wrong { int a = new UnityEngine.Mesh().vertexTally; }")
    command = [dotnet / "dotnet", tmp_path / "bind.dll", given("UNITY_CS_REFERENCE"), package]
    found = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert len(found.splitlines()) == 1 and "vertexTally" in found, found
