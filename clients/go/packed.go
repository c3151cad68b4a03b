package wordladder

import (
	"encoding/binary"
	"iter"

	pb "wordladder/v1"
)

// Ladders that the caller may keep are allocated this many words at a time.
const slabWords = 512

// wordTable holds the words that one stream has sent.
type wordTable []string

// unpack turns the indexes of one message into ladders of words. With reuse, they all
// share one slice. Without it, the caller may keep each.
func (t *wordTable) unpack(packed *pb.PackedLadders, reuse bool) iter.Seq[[]string] {
	*t = append(*t, packed.GetNewWords()...)
	words, width, length := *t, int(packed.GetIndexWidth()), int(packed.GetLength())
	return func(yield func([]string) bool) {
		var slab []string
		for indexes := packed.GetIndexes(); len(indexes) > 0; indexes = indexes[length*width:] {
			if len(slab) < length {
				slab = make([]string, min(len(indexes)/width, max(length, slabWords)))
			}
			ladder := slab[:length:length]
			if !reuse {
				slab = slab[length:]
			}
			spell(ladder, indexes, width, words)
			if !yield(ladder) {
				return
			}
		}
	}
}

// last gives the last ladder of a message that has been unpacked, in a slice of its own.
func (t *wordTable) last(packed *pb.PackedLadders) []string {
	ladder, width := make([]string, packed.Length), int(packed.IndexWidth)
	spell(ladder, packed.Indexes[len(packed.Indexes)-len(ladder)*width:], width, *t)
	return ladder
}

func spell(ladder []string, indexes []byte, width int, words []string) {
	switch width {
	case 1:
		for step := range ladder {
			ladder[step] = words[indexes[step]]
		}
	case 2:
		for step := range ladder {
			ladder[step] = words[binary.LittleEndian.Uint16(indexes[2*step:2*step+2])]
		}
	default:
		for step := range ladder {
			ladder[step] = words[binary.LittleEndian.Uint32(indexes[4*step:4*step+4])]
		}
	}
}
