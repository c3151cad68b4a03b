package wordladder

import (
	"encoding/binary"
	"iter"

	pb "wordladder/v1"
)

// wordTable holds the words that one stream has sent.
type wordTable []string

// unpack spells out the ladders of one message. Each is the caller's to keep.
func (t *wordTable) unpack(packed *pb.PackedLadders) iter.Seq[[]string] {
	*t = append(*t, packed.GetNewWords()...)
	words, width := *t, int(packed.GetIndexWidth())
	return func(yield func([]string) bool) {
		for indexes := packed.GetIndexes(); len(indexes) > 0; {
			ladder := make([]string, packed.Length)
			for step := range ladder {
				switch width {
				case 1:
					ladder[step] = words[indexes[step]]
				case 2:
					ladder[step] = words[binary.LittleEndian.Uint16(indexes[2*step:])]
				default:
					ladder[step] = words[binary.LittleEndian.Uint32(indexes[4*step:])]
				}
			}
			indexes = indexes[len(ladder)*width:]
			if !yield(ladder) {
				return
			}
		}
	}
}
