package local

import (
	"math/bits"

	"tilik/local/minilm"
)

const signBytes = minilm.Dimensions / 8

// signs has a bit for each value of a vector, set if it is positive.
type signs [signBytes]byte

func (s *signs) set(vector []float32) {
	for i, value := range vector {
		if value > 0 {
			s[i/8] |= 1 << (i % 8)
		}
	}
}

// estimator ranks vectors by their signs alone. It adds up the query's own values
// where a vector is positive, which tells much more than counting the signs that agree.
type estimator [signBytes][256]int16

func newEstimator(query []float32) *estimator {
	const scale = 8192 // eight values of a unit vector add up to less than 3
	e := new(estimator)
	for i := range e {
		var values [8]int16
		for bit := range values {
			values[bit] = int16(query[8*i+bit] * scale)
		}
		for pattern := 1; pattern < 256; pattern++ {
			e[i][pattern] = e[i][pattern&(pattern-1)] + values[bits.TrailingZeros8(uint8(pattern))%8]
		}
	}
	return e
}

func (e *estimator) estimate(s *signs) float32 {
	var sum int32
	for i := 0; i <= signBytes-4; i += 4 {
		sum += int32(e[i][s[i]]) + int32(e[i+1][s[i+1]]) + int32(e[i+2][s[i+2]]) + int32(e[i+3][s[i+3]])
	}
	return float32(sum)
}
