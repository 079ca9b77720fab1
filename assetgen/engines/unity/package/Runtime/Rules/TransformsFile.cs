using System;
using System.IO;
using System.Text;

namespace Assetgen
{
    /// <summary>The header and chunks of a field's transforms file. Its records go to the GPU as they are.</summary>
    sealed class TransformsFile
    {
        public const int RecordBytes = 28;
        const int HeaderBytes = 16, ChunkBytes = 32, Version = 1;

        public struct Chunk
        {
            public int first, count;
            // The corners of its bounds, in glTF's axes.
            public float[] low, high;
        }

        public readonly Chunk[] chunks;
        public readonly int count, recordsStart;

        public TransformsFile(byte[] data)
        {
            if (data.Length < HeaderBytes || Encoding.ASCII.GetString(data, 0, 4) != "AGTF"
                || BitConverter.ToInt32(data, 4) != Version)
                throw new InvalidDataException($"This is not a transforms file of version {Version}.");
            long chunkCount = BitConverter.ToUInt32(data, 8), recordCount = BitConverter.ToUInt32(data, 12);
            if (data.Length != HeaderBytes + chunkCount * ChunkBytes + recordCount * RecordBytes)
                throw new InvalidDataException("The transforms file's length does not fit its header. Build the bundle again.");
            chunks = new Chunk[chunkCount];
            count = (int)recordCount;
            recordsStart = HeaderBytes + chunks.Length * ChunkBytes;
            for (int i = 0, at = HeaderBytes; i < chunks.Length; i++, at += ChunkBytes)
                chunks[i] = new Chunk
                {
                    first = BitConverter.ToInt32(data, at),
                    count = BitConverter.ToInt32(data, at + 4),
                    low = Point(data, at + 8),
                    high = Point(data, at + 20),
                };
        }

        /// <summary>A copy's position, its quaternion times 32767, and its scale, in glTF's axes.</summary>
        public float[] Pose(byte[] data, int copy)
        {
            int at = recordsStart + copy * RecordBytes;
            var pose = new float[8];
            Point(data, at).CopyTo(pose, 0);
            for (int i = 0; i < 4; i++) pose[3 + i] = BitConverter.ToInt16(data, at + 12 + 2 * i);
            pose[7] = BitConverter.ToSingle(data, at + 20);
            return pose;
        }

        static float[] Point(byte[] data, int at) =>
            new[] { BitConverter.ToSingle(data, at), BitConverter.ToSingle(data, at + 4), BitConverter.ToSingle(data, at + 8) };
    }
}
