using System;

namespace Assetgen
{
    /// <summary>Follows changes in the weather without a jump, by adding up how far gusts travel.</summary>
    public sealed class Steering
    {
        public double strength, speed, direction, cover;
        /// <summary>The gusts' travel in tiles of the map, and the direction in which the map lies.</summary>
        public double along, across, lie;

        double time = double.PositiveInfinity;

        /// <summary>A clock that is at 0, or has gone back, starts afresh.</summary>
        public void Step(double seconds, double toStrength, double toSpeed, double toDirection, double toCover, double scale)
        {
            if (seconds < time || seconds == 0)
            {
                strength = toStrength;
                speed = toSpeed;
                direction = lie = toDirection;
                cover = toCover;
                time = along = across = 0;
            }
            double passed = seconds - time, left = Math.Exp(-passed / Policy.WeatherEase);
            time = seconds;
            strength = Eased(strength, toStrength, left);
            speed = Eased(speed, toSpeed, left);
            direction = Eased(direction - 360 * Round((direction - toDirection) / 360), toDirection, left);
            cover = Eased(cover, toCover, left);

            double tiles = speed > 0 ? Math.Max(speed / scale * Policy.LoopSeconds, 1) : 0;
            double turned = (direction - lie) * Math.PI / 180, loops = passed / Policy.LoopSeconds;
            // Whole tiles each way in a loop, so that steady weather repeats exactly.
            along = Fraction(along + Round(tiles * Math.Cos(turned)) * loops);
            across = Fraction(across + Round(-tiles * Math.Sin(turned)) * loops);
        }

        static double Eased(double now, double wanted, double left) =>
            Math.Abs((now - wanted) * left) > 1e-4 ? wanted + (now - wanted) * left : wanted;

        static double Round(double value) => Math.Floor(value + 0.5);

        static double Fraction(double value) => value - Math.Floor(value);
    }
}
