package wordladder

import (
	"reflect"
	"slices"
	"testing"

	pb "wordladder/v1"
)

func TestKeptLaddersShareNothingAndScannedOnesAgree(t *testing.T) {
	words := []string{"cat", "cot", "dot"}
	for _, width := range []int{1, 2, 4} {
		packed := &pb.PackedLadders{NewWords: words, Length: 3, IndexWidth: int32(width)}
		var want, kept, scanned [][]string
		for n := range 1000 {
			want = append(want, []string{words[n%3], words[n/3%3], words[n/9%3]})
			for _, index := range []int{n % 3, n / 3 % 3, n / 9 % 3} {
				packed.Indexes = append(packed.Indexes, []byte{byte(index), 0, 0, 0}[:width]...)
			}
		}
		kept = slices.Collect(new(wordTable).unpack(packed, false))
		for _, ladder := range kept {
			_ = append(ladder, "more")
		}
		for ladder := range new(wordTable).unpack(packed, true) {
			scanned = append(scanned, slices.Clone(ladder))
		}
		if !reflect.DeepEqual(kept, want) || !reflect.DeepEqual(scanned, want) {
			t.Errorf("wrong ladders at width %d", width)
		}
	}
}
