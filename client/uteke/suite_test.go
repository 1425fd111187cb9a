package uteke_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/internal/testenv/servers"
	"tilik/memory"
	"tilik/memory/storetest"
)

func open(t *testing.T, options client.Options) *uteke.Store {
	t.Helper()
	store, err := uteke.New(options)
	require.NoError(t, err)
	return store
}

func TestSuite(t *testing.T) {
	server := servers.Uteke(t, servers.UtekeOptions{Token: "write-token"})
	storetest.Run(t, func(t *testing.T) memory.Store { return open(t, client.Options{URL: server.URL, Token: "write-token"}) })
}
