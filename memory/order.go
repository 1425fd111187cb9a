package memory

import (
	"cmp"
	"slices"
	"strings"
)

// Order is a way to sort memories.
type Order string

// The orders.
const (
	Newest        Order = "date"
	MostUsed      Order = "use"
	MostImportant Order = "importance"
)

// Orders lists them, the default first.
var Orders = []Order{Newest, MostUsed, MostImportant}

// ParseOrder reads an order's name.
func ParseOrder(name string) (Order, error) {
	if order := Order(strings.ToLower(name)); slices.Contains(Orders, order) {
		return order, nil
	}
	return "", Errorf(ErrInvalid, "cannot sort by %q; use date, use or importance", name)
}

// Compare puts first the memory that the order favours. Pinned memories count as the most important.
func (o Order) Compare(a, b *Memory) int {
	switch {
	case o == MostUsed:
		return cmp.Compare(b.Use(), a.Use())
	case o == MostImportant && a.Pinned == b.Pinned:
		return cmp.Compare(b.Importance, a.Importance)
	case o == MostImportant && a.Pinned:
		return -1
	case o == MostImportant:
		return 1
	}
	return b.CreatedAt.Compare(a.CreatedAt)
}
