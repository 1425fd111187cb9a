package minilm

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestMultiplyOnAProcessorWithoutAVX512(t *testing.T) {
	defer func(has bool) { cpu.X86.HasAVX512 = has }(cpu.X86.HasAVX512)
	cpu.X86.HasAVX512 = false
	TestMultiplyWritesItsProductsAndNothingElse(t)
}
