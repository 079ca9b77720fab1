using System.Collections.Generic;

namespace Assetgen
{
    sealed class Footprint
    {
        public float x, y, z, radius, power, time;
    }

    /// <summary>The footprints of every interactor, oldest first.</summary>
    sealed class Trail
    {
        public readonly List<Footprint> footprints = new List<Footprint>();

        /// <summary>Adds a step and returns it. Within a stride of the walker's last, it renews that one.</summary>
        public Footprint Tread(Footprint last, Footprint step)
        {
            if (last != null && IsWithinStride(last, step) && footprints.Remove(last))
            {
                step.x = last.x;
                step.y = last.y;
                step.z = last.z;
            }
            footprints.Add(step);
            return step;
        }

        /// <summary>Drops the footprints that have recovered, and then the oldest that are too many.</summary>
        public void Forget(float time, float recovery)
        {
            footprints.RemoveAll(each => each.time > time || time - each.time >= recovery);
            if (footprints.Count > Policy.MaxFootprints) footprints.RemoveRange(0, footprints.Count - Policy.MaxFootprints);
        }

        static bool IsWithinStride(Footprint last, Footprint step)
        {
            float x = step.x - last.x, y = step.y - last.y, z = step.z - last.z, stride = Policy.ListStride * step.radius;
            return x * x + y * y + z * z < stride * stride;
        }
    }
}
