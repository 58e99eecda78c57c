package memory

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"scorelens/model/message"
)

const mebibyte = 1 << 20

func TestCheckRefusesOnlyWhatDoesNotFit(t *testing.T) {
	defer Allow(64 * mebibyte)()
	SetInput("big.csv")
	if err := Check(48 * mebibyte); err != nil {
		t.Fatal(err)
	}
	held := make([]byte, 48*mebibyte)
	refusal, isRefusal := errors.AsType[*message.Error](Check(48 * mebibyte))
	if !isRefusal || refusal.File != "big.csv" || !strings.Contains(refusal.Remedy, "--count") {
		t.Errorf("got %v", refusal)
	}
	runtime.KeepAlive(held)
	if err := Check(48 * mebibyte); err != nil {
		t.Errorf("garbage was counted: %v", err)
	}
}

func TestFreeAddressSpaceMayBeInPieces(t *testing.T) {
	u := usage{heap{mapped: 1600 * mebibyte, inUse: 400 * mebibyte}, 1800 * mebibyte, true}
	if u.fits(400*mebibyte, 400*mebibyte) || !u.fits(400*mebibyte, 10*mebibyte) {
		t.Error("want room for many small blocks, but not for one large one")
	}
	if u.isExhausted(0) || !u.isExhausted(100*mebibyte) {
		t.Error("want a nearly full address space to be a danger only while the heap grows")
	}
}

func TestWatchReturnsWhenMemoryIsFull(t *testing.T) {
	defer Allow(32 * mebibyte)()
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := Watch(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("with room to spare: %v", err)
	}
	held := make([]byte, 64*mebibyte)
	if _, isRefusal := errors.AsType[*message.Error](Watch(t.Context())); !isRefusal {
		t.Error("no refusal")
	}
	runtime.KeepAlive(held)
}
