package table

import (
	"fmt"
	"slices"
	"testing"

	"scorelens/model"
)

func TestColumnsKnowTheirPrecision(t *testing.T) {
	for _, test := range []struct {
		file, column string
		kind         model.ColumnKind
		isFloat32    bool
	}{
		{"types.parquet", "single", model.Numbers, true},
		{"types.parquet", "single", model.Categories, true},
		{"types.parquet", "meta.score", model.Categories, false},
		{"types.parquet", "half", model.Numbers, true},
		{"types.parquet", "meta.score", model.Numbers, false},
		{"types.parquet", "none", model.Numbers, false},
		{"types.parquet", "list", model.Lists, false},
		{"pages-1.0.parquet", "pair", model.Lists, true},
		{"keyed.parquet", "map.yes", model.Numbers, true},
		{"keyed.parquet", "records.yes", model.Numbers, false},
		{"stored.npz", "score", model.Numbers, true},
		{"objects.npz", "single", model.Numbers, true},
		{"objects.npz", "rows", model.Lists, true},
		{"objects.npz", "mixed", model.Numbers, false},
	} {
		opened := mustOpen(t, fixture(test.file), Options{})
		request := model.ColumnRequest{Column: slices.Index(opened.Columns(), test.column), Kind: test.kind}
		expect(t, fmt.Sprint(test), mustRead(t, opened, request)[0].IsFloat32, test.isFloat32)
	}
	mixed := mustOpen(t, fixture("c.npy", "fortran.npy"), Options{})
	expect(t, "parts of 32 and 64 bits", mustRead(t, mixed, asNumbers(1))[0].IsFloat32, false)
}
