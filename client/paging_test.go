package client_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tilik/client"
)

func TestPagingSkipsNoRowWhileOthersComeAndGo(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var rows []int
		for i := range 60 {
			rows = slices.Insert(rows, 0, i)
		}
		listing := client.Listing[int]{
			Fetch: func(offset, limit int) ([]int, error) {
				return slices.Clone(rows[min(offset, len(rows)):min(offset+limit, len(rows))]), nil
			},
			Key: func(row *int) (string, time.Time) { return fmt.Sprint(*row), time.Unix(int64(*row/4), 0) },
		}
		var seen []int
		for cursor, pages := "", 0; ; pages++ {
			require.Less(t, pages, 200, "seed %d never ends", seed)
			page, next, err := listing.Page(cursor, 1+int(seed%7))
			require.NoError(t, err)
			if seen, cursor = append(seen, page...), next; cursor == "" {
				break
			}
			rows = slices.DeleteFunc(rows, func(int) bool { return random.IntN(15) == 0 })
			if random.IntN(3) == 0 {
				rows = slices.Insert(rows, 0, 100+pages)
			}
		}
		require.Subset(t, seen, slices.DeleteFunc(rows, func(row int) bool { return row >= 100 }), "seed %d", seed)
	}
}
