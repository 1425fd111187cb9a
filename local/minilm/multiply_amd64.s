#include "textflag.h"

// Y0 to Y11 hold the twelve sums, four for each token. Y12 to Y14 hold eight values of each token.

#define ROW(address, a, b, c) \
	VMOVUPS     address, Y15; \
	VFMADD231PS Y15, Y12, a;  \
	VFMADD231PS Y15, Y13, b;  \
	VFMADD231PS Y15, Y14, c

#define STEP(at) \
	VMOVUPS at(SI), Y12;            \
	VMOVUPS at(SI)(CX*1), Y13;      \
	VMOVUPS at(SI)(CX*2), Y14;      \
	ROW(at(DI), Y0, Y4, Y8);        \
	ROW(at(DI)(CX*1), Y1, Y5, Y9);  \
	ROW(at(DI)(CX*2), Y2, Y6, Y10); \
	ROW(at(DI)(DX*1), Y3, Y7, Y11)

// STORE adds up the lanes of one token's four sums.
#define STORE(a, b, c, d, address) \
	VHADDPS      b, a, a;       \
	VHADDPS      d, c, c;       \
	VHADDPS      c, a, Y12;     \
	VEXTRACTF128 $1, Y12, X13;  \
	VADDPS       X13, X12, X12; \
	VMOVUPS      X12, address

#define CLEAR(a, b, c, d) \
	VXORPS a, a, a; \
	VXORPS b, b, b; \
	VXORPS c, c, c; \
	VXORPS d, d, d

// func dots3x4(output *float32, stride int, tokens, rows *float32, width int)
TEXT ·dots3x4(SB), NOSPLIT, $0-40
	MOVQ output+0(FP), AX
	MOVQ stride+8(FP), BX
	MOVQ tokens+16(FP), SI
	MOVQ rows+24(FP), DI
	MOVQ width+32(FP), CX
	SHLQ $2, CX           // the bytes of one row
	LEAQ (CX)(CX*2), DX   // of three
	LEAQ (SI)(CX*1), R8   // the end of the first token
	CLEAR(Y0, Y1, Y2, Y3)
	CLEAR(Y4, Y5, Y6, Y7)
	CLEAR(Y8, Y9, Y10, Y11)

loop:
	STEP(0)
	STEP(32)
	ADDQ $64, SI
	ADDQ $64, DI
	CMPQ SI, R8
	JB   loop

	STORE(Y0, Y1, Y2, Y3, (AX))
	STORE(Y4, Y5, Y6, Y7, (AX)(BX*4))
	STORE(Y8, Y9, Y10, Y11, (AX)(BX*8))
	VZEROUPPER
	RET
