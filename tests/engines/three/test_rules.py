"""The module's ports of the rules for detail and trails give the reference's results."""

import json
import subprocess

import numpy as np
import pytest

from assetgen.engines import three
from tests.engines.vectors import assert_steers_alike, vectors, write_vectors
from tests.tools import program

SCRIPT = """
import { readFileSync } from "node:fs";
import * as rules from "./rules.js";
import { Steering } from "./steering.js";

const steerer = new Steering();
const { lod, spans, trails, steering } = JSON.parse(readFileSync("vectors.json"));
const counted = (length) => [...Array(length).keys()];
console.log(JSON.stringify({
  lod: lod.map(({ size, width, lens, rows, levels, away }) => {
    const detail = rules.detailDistance(size, lens, rows);
    const level = counted(levels).findLast((each) => away >= rules.lodStart(each, detail));
    return [detail, rules.fineDistance(width, lens, rows), rules.shadowDistance(size), level,
      rules.lodStart(levels - 1, detail, 3)];
  }),
  spans: spans.map((each) =>
    counted(each.levels).map((n) => rules.chunkSpan(each, each, n, each.levels, each.shadows))),
  steering: steering.map((each) => Object.values(steerer.step(each.seconds, each.wanted)).flat()),
  trails: trails.map(({ radius, recovery, stride, steps }) => {
    let trail = [];
    return steps.map(({ time, position }) => {
      trail = rules.tread(trail, { time, position, radius }, recovery, stride);
      return trail.map((print) => [...print.position, print.time]);
    });
  }),
}));
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    for name, data in three.shared_files().items():
        (folder / name).write_bytes(data)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "check.js").write_text(SCRIPT)
    write_vectors(folder)
    return json.loads(subprocess.check_output([program("node"), "check.js"], cwd=folder))


def test_levels_and_distances(results):
    outputs = "detail_distance", "fine_distance", "shadow_distance", "level", "paced_start"
    expected = [[case[name] for name in outputs] for case in vectors()["lod"]]
    np.testing.assert_allclose(results["lod"], expected)


def test_chunk_spans(results):
    assert results["spans"] == [case["spans"] for case in vectors()["spans"]]


def test_steering(results):
    assert_steers_alike(results["steering"])


def test_footprints(results):
    expected = [[step["footprints"] for step in case["steps"]] for case in vectors()["trails"]]
    assert results["trails"] == expected
