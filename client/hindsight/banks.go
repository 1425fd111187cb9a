package hindsight

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"tilik/client"
	"tilik/memory"
)

const (
	banksPath    = "/v1/default/banks"
	maxBankBytes = 192
	maxItems     = 1000 // in one page of any list
	// strategy names the way of retaining that keeps a text of up to maxFactChars whole, with no language model.
	strategy     = "tilik"
	maxFactChars = 20_000
)

// bankPath refuses any name that could make a path mean something else.
func bankPath(bank string) (string, error) {
	if strings.Trim(bank, ". ") == "" || len(bank) > maxBankBytes || strings.Contains(bank, "/") || bank[0] == '_' {
		return "", memory.Errorf(memory.ErrInvalid,
			"%.40q cannot name a Hindsight bank; choose a name of at most %d bytes, with no / and no leading _", bank, maxBankBytes)
	}
	return banksPath + "/" + url.PathEscape(bank), nil
}

type bankSummary struct {
	ID string `json:"bank_id"`
}

func (s *Store) bankSummaries(ctx context.Context) ([]bankSummary, error) {
	var all []bankSummary
	for {
		var page struct {
			Banks []bankSummary
			Total int
		}
		if err := s.http.Get(ctx, fmt.Sprintf("%s?limit=%d&offset=%d", banksPath, maxItems, len(all)), &page); err != nil {
			return nil, err
		}
		if page.Banks == nil {
			return nil, s.http.Nonsense("no list of banks")
		}
		if all = append(all, page.Banks...); len(page.Banks) == 0 || len(all) >= page.Total {
			return all, nil
		}
	}
}

// banks returns the one that a namespace names, or all of them for "".
func (s *Store) banks(ctx context.Context, namespace string) ([]string, error) {
	if namespace != "" {
		return []string{namespace}, nil
	}
	summaries, err := s.bankSummaries(ctx)
	names := make([]string, len(summaries))
	for i := range summaries {
		names[i] = summaries[i].ID
	}
	return names, err
}

type bankConfig struct {
	Strategies map[string]json.RawMessage `json:"retain_strategies"`
	Mission    string                     `json:"reflect_mission"`
}

// prepare creates the bank if need be, and gives it our strategy and the mission.
// Where the operator forbids that, saving may work all the same, and reading back tells.
func (s *Store) prepare(ctx context.Context, bank string) error {
	if _, done := s.prepared.Load(bank); done {
		return nil
	}
	var current struct{ Config, Overrides bankConfig }
	if err := s.read(ctx, bank, "/config", &current); err != nil && !forbidden(err) {
		return err
	}
	if current.Config.Strategies[strategy] == nil {
		// The write replaces the whole map.
		strategies := map[string]json.RawMessage{
			strategy: fmt.Appendf(nil, `{"retain_extraction_mode":"chunks","retain_chunk_size":%d}`, maxFactChars),
		}
		maps.Copy(strategies, current.Overrides.Strategies)
		body := map[string]any{"updates": map[string]any{"retain_strategies": strategies}}
		if err := s.call(ctx, s.http, http.MethodPatch, bank, "/config", body, nil); err != nil && !forbidden(err) {
			return err
		}
	}
	if s.options.Mission != "" && s.options.Mission != current.Config.Mission {
		// A mission is never worth a lost save.
		_ = s.call(ctx, s.http, http.MethodPut, bank, "", map[string]string{"reflect_mission": s.options.Mission}, nil)
	}
	s.prepared.Store(bank, true)
	return nil
}

func forbidden(err error) bool {
	_, denied := client.Refused(err, http.StatusForbidden)
	return denied || missing(err)
}

// Tags implements memory.Store.
func (s *Store) Tags(ctx context.Context, namespace, prefix string) ([]string, error) {
	banks, err := s.banks(ctx, namespace)
	if err != nil {
		return nil, err
	}
	perBank := make([][]string, len(banks))
	err = client.Each(ctx, len(banks), func(i int) (err error) {
		perBank[i], err = s.tagsIn(ctx, banks[i], prefix)
		return err
	})
	var all []string
	seen := map[string]bool{}
	for _, tags := range perBank {
		for _, tag := range tags {
			if !seen[tag] && strings.HasPrefix(strings.ToLower(tag), strings.ToLower(prefix)) {
				seen[tag], all = true, append(all, tag)
			}
		}
	}
	return all, err
}

func (s *Store) tagsIn(ctx context.Context, bank, prefix string) ([]string, error) {
	var tags []string
	for {
		var page struct{ Items []struct{ Tag string } }
		path := fmt.Sprintf("/tags?limit=%d&offset=%d&q=%s", maxItems, len(tags), url.QueryEscape(prefix+"*"))
		err := s.read(ctx, bank, path, &page)
		for _, item := range page.Items {
			tags = append(tags, item.Tag)
		}
		if err != nil || len(page.Items) < maxItems {
			return tags, err
		}
	}
}
