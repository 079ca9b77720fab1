"""The passes that fill the screen, and the targets that a frame is drawn into."""

import math

from OpenGL import GL

from assetgen.renderer.gpu import GpuTexture, Target
from assetgen.renderer.program import DrawState, Programs
from assetgen.renderer.scene import Scene

_SHAFT_TILES, _SHAFT_TEXELS = 4, 192 * 108  # Tiles each way as in air.glsl, and texels in each.


class Screen:
    def __init__(self, programs: Programs, computes: bool) -> None:
        self.computes = computes
        """Whether passes run as compute shaders. Software GL runs fragment shaders sooner."""
        self._programs = programs
        self._targets: dict[str, Target] = {}
        self._no_attributes = GL.glGenVertexArrays(1)

    def clear(self, scene: Scene, target: Target) -> None:
        """A backdrop leaves no pixel bare, and four samples of colour are slow to clear."""
        target.clear(colour=not scene.view.backdrop)

    def backdrop(self, scene: Scene, state: DrawState, target: Target) -> None:
        """Ground and sky are drawn apart, as software GL would work out both for every pixel.

        Compute shaders draw neither: the passes that read the samples trace both instead.
        """
        if self.computes or not scene.view.backdrop:
            return
        width, height = target.size
        row = round(scene.horizon * height)
        GL.glEnable(GL.GL_SCISSOR_TEST)
        try:
            for half, bottom, rows in (("GROUND", 0, row), ("ABOVE", row, height - row)):
                if rows:
                    GL.glScissor(0, bottom, width, rows)
                    self.fill("backdrop.frag", state, half, *_backdrop_defines(scene))
        finally:
            GL.glDisable(GL.GL_SCISSOR_TEST)

    def shafts(self, scene: Scene, state: DrawState, relit: bool) -> GpuTexture:
        """How much fog lies in shadow, by place in the picture and by distance."""
        width, height = scene.view.size
        shrink = max(2, math.sqrt(width * height / _SHAFT_TEXELS))
        size = (_SHAFT_TILES * math.ceil(width / shrink), _SHAFT_TILES * math.ceil(height / shrink))
        slices, sums = (self.target(name, size, GL.GL_RG16F, None) for name in ("slices", "shafts"))
        if relit:
            slices.bind()
            self.fill("shafts.frag", state, "CASCADES")
            sums.bind()
            self.fill("shafts.frag", state, "SUM", u_slices=slices.colour)
        return sums.colour

    def behind(self, scene: Scene, state: DrawState, opaque: Target, changed: bool) -> GpuTexture:
        target = self.target("behind", opaque.size, GL.GL_RGBA32F, None)
        if changed:
            self._pass(target, "behind.frag", state, *self._traced(scene), **_samples(opaque))
        opaque.bind()
        return target.colour

    def finish(self, scene: Scene, state: DrawState, drawn: Target) -> Target:
        """Resolves the samples, shades creases, adds the sun's rays and turns it all to sRGB."""
        traced = self._traced(scene)
        stored = GL.GL_RGBA16F if traced else drawn.layout[1]
        resolved = self.target("resolved", drawn.size, stored, None)
        finished = self.target("finished", scene.view.size, GL.GL_RGBA8, None)
        if traced:
            self._pass(resolved, "resolve.frag", state, *traced, **_samples(drawn))
        else:
            drawn.resolve_into(resolved)
        GL.glDisable(GL.GL_FRAMEBUFFER_SRGB)
        GL.glDisable(GL.GL_DEPTH_TEST)
        creases = self._creases(scene, state, drawn) if scene.has_contact_shading else {}
        rays = self._rays(scene, state, resolved) if scene.shaft_strength else {}
        switches = ["CONTACT", *traced] * bool(creases) + ["RAYS"] * bool(rays)
        read = {"u_picture": resolved.colour} | creases | rays
        self._pass(finished, "finish.frag", state, *switches, **read)
        return finished

    def target(
        self,
        name: str,
        size: tuple[int, int],
        colour: int | None,
        depth: int | None,
        samples: int = 0,
    ) -> Target:
        layout = (size, colour, depth, samples)
        if name in self._targets and self._targets[name].layout != layout:
            self._targets.pop(name).delete()
        if name not in self._targets:
            self._targets[name] = Target(*layout)
        return self._targets[name]

    def delete(self) -> None:
        while self._targets:
            self._targets.popitem()[1].delete()

    def _traced(self, scene: Scene) -> list[str]:
        """The switches of a pass that reads the samples, if those lack the backdrop."""
        lacking = self.computes and scene.view.backdrop
        return ["TRACED", *_backdrop_defines(scene)] if lacking else []

    def _rays(self, scene: Scene, state: DrawState, picture: Target) -> dict[str, GpuTexture]:
        width, height = scene.view.size
        rays = self.target("rays", (width // 4 + 1, height // 4 + 1), GL.GL_R16F, None)
        self._pass(rays, "rays.frag", state, u_picture=picture.colour)
        return {"u_rays": rays.colour}

    def _creases(self, scene: Scene, state: DrawState, drawn: Target) -> dict[str, GpuTexture]:
        """The textures from which the last pass takes its contact shading."""
        width, height = scene.view.size
        size = (math.ceil(width / 2), math.ceil(height / 2))
        depths = self.target("depths", size, GL.GL_R32F, None)
        rough, smooth = (self.target(name, size, GL.GL_R8, None) for name in ("rough", "smooth"))
        read = {"u_sample_depths": drawn.depth, "u_depths": depths.colour}
        self._pass(depths, "contact.frag", state, "DEPTH", *self._traced(scene), **read)
        self._pass(rough, "contact.frag", state, **read)
        self._pass(smooth, "contact.frag", state, "BLUR", u_creases=rough.colour, **read)
        return read | {"u_creases": smooth.colour}

    def _pass(
        self, target: Target, fragment: str, state: DrawState, *defines: str, **textures: GpuTexture
    ) -> None:
        """Fills a target with a shader that includes pass.glsl, in the quicker of its two ways."""
        target.bind()
        if not self.computes:
            self.fill(fragment, state, *defines, **textures)
            return
        (width, height), stored, *_ = target.layout
        assert stored
        state.use(self._programs.get(None, fragment, defines), textures)
        GL.glBindImageTexture(0, target.colour.id, 0, False, 0, GL.GL_WRITE_ONLY, stored)
        GL.glDispatchCompute(math.ceil(width / 16), math.ceil(height / 8), 1)
        GL.glMemoryBarrier(GL.GL_ALL_BARRIER_BITS)

    def fill(self, fragment: str, state: DrawState, *defines: str, **textures: GpuTexture) -> None:
        """Runs a fragment shader over the whole target."""
        state.use(self._programs.get("screen.vert", fragment, defines), textures)
        GL.glBindVertexArray(self._no_attributes)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)


def _backdrop_defines(scene: Scene) -> list[str]:
    return ["DRAWN_LAST"] * scene.hides_backdrop + scene.defines


def _samples(drawn: Target) -> dict[str, GpuTexture]:
    return {"u_samples": drawn.colour, "u_sample_depths": drawn.depth}
