package config

import "cmp"

// HindsightSettings holds what only a Hindsight store needs.
type HindsightSettings struct{}

// hindsightTable is the part of a [stores.NAME] table that only Hindsight reads.
type hindsightTable struct{}

func (s *Settings) applyHindsight(hindsightTable) error {
	s.Store.applyServerEnvironment("HINDSIGHT_API_URL", "HINDSIGHT_API_TOKEN", "http://localhost:8888")
	s.Store.Namespace = cmp.Or(env("HINDSIGHT_BANK_ID"), s.Store.Namespace, "omp")
	return nil
}
