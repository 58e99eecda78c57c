package tabs

import (
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model/format"
)

// shareFormat writes what positives add to AP and lose with one number of decimals, so that
// their columns line up. It is 0 if the shares are so small that they need exponents.
type shareFormat int

// shareFormatOf has the decimals that the smallest of some shares needs.
func shareFormatOf(shares []metrics.Share) shareFormat {
	most := 0
	for _, share := range shares {
		for _, value := range []float64{share.Adds, share.Loses} {
			_, decimals, _ := strings.Cut(format.Metric(value), ".")
			if strings.Contains(decimals, "e") {
				return 0
			}
			most = max(most, len(decimals))
		}
	}
	return shareFormat(most)
}

func (f shareFormat) adds(share metrics.Share) string  { return "+" + f.number(share.Adds) }
func (f shareFormat) loses(share metrics.Share) string { return f.number(share.Loses) }

// total has the digits that a metric has everywhere, and spaces in place of the rest.
func (f shareFormat) total(value float64) string {
	text := format.Metric(value)
	return text + strings.Repeat(" ", max(len(f.number(value))-len(text), 0))
}

func (f shareFormat) number(value float64) string {
	if f == 0 {
		return format.Metric(value)
	}
	return strconv.FormatFloat(value, 'f', int(f), 64)
}
