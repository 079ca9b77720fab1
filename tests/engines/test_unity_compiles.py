"""Unity's shaders compile against a stand-in for URP, and on demand against Unity's own sources.

docs/unity.md says what each variable names.
"""

import ctypes
import os
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

from assetgen.engines import unity
from tests.tools import program

# What Unity's compiler defines for a desktop build.
PLATFORM = ["SHADER_API_D3D11", "SHADER_API_DESKTOP", "SHADER_TARGET=45", "UNITY_VERSION=60000000"]
# URP pastes this macro's name, counting on a preprocessor that expands it first.
PLATFORM += ["UNITY_BUILTINS_WITH_WORLDTOOBJECTARRAYArray=unity_Builtins0Array"]
PASSES = {
    f"{Path(path).stem}-{name}": (Path(path).name, body)
    for path, data in unity.shared_files().items()
    if path.endswith(".shader")
    for name, body in re.findall(r'Name "(\w+)".*?HLSLPROGRAM(.*?)ENDHLSL', data.decode(), re.S)
}


def given(variable):
    return Path(os.environ.get(variable) or pytest.fail(f"Set {variable}"))


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unity")
    for path, data in unity.shared_files().items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder / unity.PACKAGE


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
    words += ["-O0", *flags]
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
    def compiled(source, stage, entry, keywords=()):
        file = package / "Shaders/pass.hlsl"
        file.write_text(source)
        defines = [*PLATFORM, f"SHADER_STAGE_{stage.upper()}", *keywords]
        flags = [f"-D{each}" + "=1" * ("=" not in each) for each in defines]
        return request.param(file, stage, entry, [*flags, "-o", package / "pass.spv"])

    return compiled


def variants(body):
    """Every keyword is on in at least one, and fields are drawn without Unity's instancing."""
    sets = [line.split() for line in re.findall(r"#pragma multi_compile\w* _ (.*)", body)]
    sets = [each for each in sets if each != ["ASSETGEN_FIELD"]]
    sets += [["FOG_LINEAR", "FOG_EXP", "FOG_EXP2"]] * ("multi_compile_fog" in body)
    for index in range(max([2, *map(len, sets)])):
        yield [each[index % len(each)] for each in (["INSTANCING_ON", "ASSETGEN_FIELD"], *sets)]
    yield []


@pytest.mark.parametrize("name", PASSES)
def test_every_pass_compiles(package, errors_in, name):
    file, body = PASSES[name]
    text = (package / "Shaders" / file).read_text()
    source = re.search(r"HLSLINCLUDE(.*?)ENDHLSL", text, re.S)[1]
    for keywords in variants(body):
        for stage, entry in re.findall(r"#pragma (vertex|fragment) (\w+)", body):
            assert not (said := errors_in(source, stage, entry, keywords)), said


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
            names = re.findall(r'#include "(?!Packages/)(.+)"', file.read_text())
            waiting += [file.parent / name for name in names]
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
