using System;

// The files in this folder use no Unity types, so that they can be tested without Unity.
namespace Assetgen
{
    /// <summary>How detail falls with size on screen. `rows` is the picture's height in pixels.</summary>
    public struct Detail
    {
        public float detailDistance, fineDistance, shadowDistance, leastKept;

        /// <summary>The levels for each doubling of the distance, and the share of one in which two show.</summary>
        public float pace, fade;

        /// <summary>The picture's height one metre from the eye.</summary>
        public static float Lens(float fieldOfView) => (float)(2 * Math.Tan(fieldOfView * Math.PI / 360));

        /// <summary>Where a thing of this size starts to lose detail.</summary>
        public static float DetailDistance(float size, float lens, int rows) =>
            size * rows / (Math.Min(Policy.DetailShare * rows, Policy.DetailPixels) * lens);

        /// <summary>Where blades of this width start to thin out.</summary>
        public static float FineDistance(float width, float lens, int rows) => width * rows / (lens *
            Math.Min(Math.Max(Policy.FineShare * rows, Policy.FinePixelsLeast), Policy.FinePixelsMost));

        /// <summary>The share of the rows down to which a model shows a level.</summary>
        public static float ShareOfScreen(int level, int levels, int rows) => 1 / DetailDistance(1, 1, rows) /
            (level == levels - 1
                ? Math.Max(Policy.EndRatio, (float)Math.Pow(2, level + 1))
                : (float)Math.Pow(2, level + 1 - Policy.SingleRank));

        /// <summary>Which of a chunk's copies may show a level, if any. The shader decides for each.</summary>
        public bool Span(float nearest, float furthest, int count, int level, int lastLevel, bool shadows, out int first, out int end)
        {
            double kept = Math.Min(Math.Max(fineDistance / nearest, leastKept), 1);
            if (shadows) kept *= Math.Min(Math.Max(3 - 3.0 * nearest / shadowDistance, 0), 1);
            double from = Math.Max(level - Position(furthest), 0);
            double to = level == lastLevel ? kept : Math.Min(level + 1 + fade - Position(nearest), kept);
            first = (int)(from * count);
            end = (int)Math.Ceiling(to * count);
            return to > from;
        }

        double Position(float away) => pace * Math.Log(Math.Max(away / detailDistance, 1), 2);
    }
}
