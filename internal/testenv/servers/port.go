package servers

import (
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// reservations stay open until the program ends.
var reservations sync.Map

// reservePort returns a TCP port that stays free while a server starts or restarts, which can take a minute.
// It is below those that the system hands out, and other test programs keep off it while its UDP twin is taken.
func reservePort() (string, error) {
	const first, count = 20_000, 10_000
	for range 100 {
		port := strconv.Itoa(first + rand.IntN(count))
		twin, err := net.ListenPacket("udp", "127.0.0.1:"+port)
		if err != nil {
			continue
		}
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			reservations.Store(port, twin)
			return port, listener.Close()
		}
		twin.Close()
	}
	return "", errors.New("found no free port for a test server")
}
