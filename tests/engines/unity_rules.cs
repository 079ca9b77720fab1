// Answers each line of a question and its numbers with a line of numbers, by the package's Rules.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Assetgen;

static class Rules
{
    static readonly Trail trail = new Trail();
    static readonly Steering steering = new Steering();
    static Footprint last;

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            float[] numbers = words.Skip(1).Select(float.Parse).ToArray();
            Console.WriteLine(string.Join(" ", Answer(words[0], numbers).Select(each => each.ToString("R"))));
        }
    }

    static IEnumerable<float> Answer(string question, float[] n)
    {
        switch (question)
        {
            case "lod":
                float lens = Detail.Lens(n[2]);
                int rows = (int)n[3], levels = (int)n[4], level = 0;
                // As a LOD group chooses.
                while (level < levels - 1 && n[0] / (n[5] * lens) < Detail.ShareOfScreen(level, levels, rows)) level++;
                return new[] { Detail.DetailDistance(n[0], lens, rows), Detail.FineDistance(n[1], lens, rows), level };
            case "end":
                return new[] { n[0] / (n[1] * Detail.ShareOfScreen(2, 3, (int)n[2])) };
            case "spans":
                var detail = new Detail { detailDistance = n[0], fineDistance = n[1], leastKept = n[2], shadowDistance = n[7], pace = n[9], fade = n[10] };
                return Enumerable.Range(0, (int)n[6]).SelectMany(each =>
                {
                    int first, end;
                    bool any = detail.Span(n[3], n[4], (int)n[5], each, (int)n[6] - 1, n[8] > 0, out first, out end);
                    return any ? new float[] { first, end } : new float[2];
                });
            case "steer":
                Steering s = steering;
                s.Step(n[0], n[1], n[2], n[3], n[4], n[5]);
                return new[] { s.strength, s.speed, s.direction, s.cover, s.along, s.across, s.lie, 1 }.Select(each => (float)each);
            case "tread":
                last = trail.Tread(last, new Footprint { x = n[0], y = n[1], z = n[2], time = n[3], radius = n[4] });
                trail.Forget(n[3], n[5]);
                return trail.footprints.SelectMany(each => new[] { each.x, each.y, each.z, each.time });
            default:
                byte[] data = File.ReadAllBytes(question);
                var file = new TransformsFile(data);
                if (n.Length > 0) return file.Pose(data, (int)n[0]);
                return new float[] { file.count, file.recordsStart, TransformsFile.RecordBytes }.Concat(
                    file.chunks.SelectMany(each => new float[] { each.first, each.count }.Concat(each.low).Concat(each.high)));
        }
    }
}
