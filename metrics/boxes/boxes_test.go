package boxes

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"scorelens/metrics"
)

// randomSet is synthetic. Its boxes and scores lie on coarse grids, so that overlaps and scores tie, and
// areas fall on the ends of the size ranges. It has crowds, empty images and classes, and often passes the cap.
func randomSet(seed uint64) Set {
	random := rand.New(rand.NewPCG(seed, 0))
	set := Set{Images: 1 + random.IntN(8), Classes: 1 + random.IntN(4), IsInPixels: true}
	unit := []float64{8, 16, 3.2}[random.IntN(3)]
	steps := func(n int) float64 { return unit * float64(random.IntN(n)) }
	for range 1 + random.IntN(40) {
		object := Object{
			Box:   Box{steps(5), steps(5), unit + steps(12), unit + steps(12)},
			Image: uint32(random.IntN(set.Images)), Class: uint32(random.IntN(set.Classes)),
			IsCrowd: len(set.Objects) > 0 && random.IntN(8) == 0,
		}
		object.Size = object.Area() / float64(1+random.IntN(2))
		set.Objects = append(set.Objects, object)
	}
	levels := []int{3, 20, 1000}[random.IntN(3)]
	isCrowded := random.IntN(3) == 0
	for i := range 1 + random.IntN(300) {
		object := set.Objects[random.IntN(len(set.Objects))]
		if isCrowded && i%4 != 0 {
			object = set.Objects[0]
		}
		d := Detection{object.Box, float64(random.IntN(levels)) / float64(levels), object.Image, object.Class}
		switch random.IntN(6) {
		case 0:
			d.Class = uint32(random.IntN(set.Classes))
		case 1:
			d.Box = Box{steps(20), steps(20), steps(12), steps(12)}
		case 2, 3, 4:
			d.Box = Box{d.X + steps(2), d.Y + steps(2), d.Width + steps(2), d.Height + steps(2)}
		}
		set.Detections = append(set.Detections, d)
	}
	return set
}

// The file has pycocotools' twelve numbers for each seed from 0, with -1 where one is undefined.
func TestSummaryEqualsRecordedPycocotools(t *testing.T) {
	text, err := os.ReadFile("testdata/pycocotools.json")
	if err != nil {
		t.Fatal(err)
	}
	var recorded []Numbers
	if err := json.Unmarshal(text, &recorded); err != nil || len(recorded) == 0 {
		t.Fatal("no recorded values:", err)
	}
	for seed, numbers := range recorded {
		got := Compare(randomSet(uint64(seed))).Summary().Overall
		for n, want := range numbers {
			if math.IsNaN(got[n]) != (want == -1) || math.Abs(got[n]-want) > 1e-9 {
				t.Errorf("seed %d: %s is %v, want %v", seed, Number(n).Key(), got[n], want)
			}
		}
	}
}

// plainOrder is every detection in pycocotools' order.
func plainOrder(set Set) []uint32 {
	order := indexes(len(set.Detections))
	slices.SortStableFunc(order, func(a, b uint32) int {
		x, y := set.Detections[a], set.Detections[b]
		return cmp.Or(cmp.Compare(y.Score, x.Score), cmp.Compare(x.Image, y.Image))
	})
	return order
}

// plainKinds is the brute-force twin of Match.
func plainKinds(set Set, iou float64) []Kind {
	iou = min(iou, 1-1e-10)
	kinds := make([]Kind, len(set.Detections))
	isTaken := map[int]bool{}
	seen := map[[2]uint32]int{}
	for _, index := range plainOrder(set) {
		d := set.Detections[index]
		closest := func(least float64, isWanted func(int, Object) bool) int {
			best := -1
			for i, o := range set.Objects {
				if o.Image == d.Image && isWanted(i, o) && overlap(&d.Box, &o) >= least {
					best, least = i, overlap(&d.Box, &o)
				}
			}
			return best
		}
		seen[[2]uint32{d.Image, d.Class}]++
		free := closest(iou, func(i int, o Object) bool { return o.Class == d.Class && !o.IsCrowd && !isTaken[i] })
		isObject := func(_ int, o Object) bool { return !o.IsCrowd }
		switch {
		case seen[[2]uint32{d.Image, d.Class}] > 100:
			kinds[index] = OverCap
		case free >= 0:
			kinds[index] = Matched
			isTaken[free] = true
		case closest(iou, func(_ int, o Object) bool { return o.Class == d.Class && o.IsCrowd }) >= 0:
			kinds[index] = OnCrowd
		case closest(iou, func(i int, o Object) bool { return o.Class == d.Class && isTaken[i] }) >= 0:
			kinds[index] = Duplicate
		case closest(iou, isObject) >= 0:
			kinds[index] = WrongClass
		case closest(0.1, isObject) >= 0:
			kinds[index] = PoorBox
		default:
			kinds[index] = Background
		}
	}
	return kinds
}

func TestMatchEqualsItsTwin(t *testing.T) {
	seen := map[Kind]bool{}
	for seed := range uint64(200) {
		set := randomSet(seed)
		iou := []float64{0.5, 0.05, 0.33, 0.75, 1}[seed%5]
		m := Compare(set).Match(iou)
		for i, want := range plainKinds(set, iou) {
			got := m.Outcomes[i]
			seen[want] = true
			if got.Kind != want || got.Kind == Matched && m.FoundBy[got.Object] != uint32(i) ||
				got.Object != None && got.IoU != overlap(&set.Detections[i].Box, &set.Objects[got.Object]) {
				t.Fatalf("seed %d, detection %d: got %+v, want kind %d", seed, i, got, want)
			}
		}
	}
	if len(seen) != int(NeverFound) {
		t.Errorf("only these kinds were tested: %v", seen)
	}
}

// rankClass ranks a class's rows by a score for each.
func rankClass(m *Matching, class int, scoreOf func(row int) float64) *metrics.Ranking {
	sample := metrics.Sample{KeepRows: true}
	for i := range m.Rows() {
		switch row := m.Row(i); {
		case int(row.Class) != class:
		case row.Kind == NeverFound:
			sample.Unranked = append(sample.Unranked, uint32(i))
		default:
			sample.Rows = append(sample.Rows, uint32(i))
			sample.Scores = append(sample.Scores, scoreOf(i))
			sample.IsPositive = append(sample.IsPositive, row.Kind == Matched)
		}
	}
	return metrics.Rank(sample)
}

func TestConfusionAndLossesAgreeWithTheRankings(t *testing.T) {
	for seed := range uint64(200) {
		m := Compare(randomSet(seed)).Match(0.5)
		thresholds := []float64{0.5, 0, 0.8, 0.25}
		counts := make([]metrics.Confusion, m.Classes+1)
		for _, cell := range m.Confusion(thresholds) {
			if cell.Actual == cell.Predicted {
				counts[cell.Actual].TP += float64(cell.Count)
				continue
			}
			counts[cell.Actual].FN += float64(cell.Count)
			counts[cell.Predicted].FP += float64(cell.Count)
		}
		for class := range m.Classes {
			r := rankClass(m, class, func(row int) float64 { return m.Row(row).Score })
			want := r.Confusion(r.CutAt(thresholds[class]))
			if got := counts[class]; got.TP != want.TP || got.FP != want.FP || got.FN != want.FN {
				t.Fatalf("seed %d, class %d: the matrix has %+v, want %+v", seed, class, got, want)
			}
			sum := r.AveragePrecision()
			for _, loss := range m.Losses(r) {
				sum += loss
			}
			if r.TotalPositives() > 0 && !(math.Abs(sum-1) < 1e-12) {
				t.Fatalf("seed %d, class %d: AP and its losses sum to %v", seed, class, sum)
			}
		}
	}
}

func TestEachCellCountsTheRowsThatAreInIt(t *testing.T) {
	for seed := range uint64(200) {
		m := Compare(randomSet(seed)).Match(0.5)
		thresholds := []float64{0.5, 0, 0.8, 0.25}
		pairing := m.Pair(thresholds)
		var cells []Cell
		for actual := range m.Classes + 1 {
			for predicted := range m.Classes + 1 {
				cell := Cell{Actual: actual, Predicted: predicted}
				for row := range m.Rows() {
					if pairing.IsInCell(row, actual, predicted) {
						cell.Count++
					}
				}
				if cell.Count > 0 {
					cells = append(cells, cell)
				}
			}
		}
		if want := m.Confusion(thresholds); !slices.Equal(cells, want) {
			t.Fatalf("seed %d: the rows make %v, want %v", seed, cells, want)
		}
	}
}

func TestAnObjectIsMistakenByItsMostConfidentDetectionOfAnotherClass(t *testing.T) {
	box, apart := Box{0, 0, 10, 10}, Box{50, 50, 10, 10}
	set := Set{Images: 1, Classes: 3, Objects: []Object{{Box: box}, {Box: apart}}}
	set.Detections = []Detection{{box, 0.3, 0, 1}, {box, 0.8, 0, 2}, {box, 0.9, 0, 0}, {box, 0.5, 0, 1}}
	if got, want := Compare(set).Match(0.5).MistakenBy, []uint32{1, None}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestConfusionPairsEachBoxOnce(t *testing.T) {
	box := Box{0, 0, 10, 10}
	set := Set{Images: 1, Classes: 2, Objects: []Object{{Box: box}}}
	set.Detections = []Detection{{box, 0.9, 0, 1}, {box, 0.8, 0, 1}, {box, 0.2, 0, 0}}
	m := Compare(set).Match(0.5)
	if got, want := m.Confusion([]float64{0.5, 0.5}), []Cell{{0, 1, 1}, {2, 1, 1}}; !slices.Equal(got, want) {
		t.Errorf("with the object missed: got %v, want %v", got, want)
	}
	if got, want := m.Confusion([]float64{0.2, 0.5}), []Cell{{0, 0, 1}, {2, 1, 2}}; !slices.Equal(got, want) {
		t.Errorf("with the object found: got %v, want %v", got, want)
	}
}

func TestSummaryEqualsThatOfRankingsByPosition(t *testing.T) {
	for seed := range uint64(40) {
		o := Compare(randomSet(seed))
		places := map[uint32]float64{}
		for place, index := range plainOrder(o.Set) {
			places[index] = float64(-place)
		}
		want := make([]float64, o.Images)
		areas := make([]float64, o.Classes)
		for _, iou := range gridIoUs {
			m := o.Match(iou)
			byRow := make([]float64, m.Rows())
			for class := range o.Classes {
				if r := rankClass(m, class, func(row int) float64 { return places[m.Counted[row]] }); r.TotalPositives() > 0 {
					r.AddInfluence(byRow, 0.1)
					areas[class] += r.EnvelopeAreas().COCO101 / 10
				}
			}
			for row, influence := range byRow {
				want[m.Row(row).Image] += influence
			}
		}
		measured := slices.DeleteFunc(slices.Clone(o.Summary().Classes), func(n Numbers) bool { return math.IsNaN(n[AP]) })
		hasArea := func(n Numbers, area float64) bool { return !(math.Abs(n[AP]-area) > 1e-12) }
		isShare := func(share, sum float64) bool { return math.Abs(share*float64(len(measured))-sum) < 1e-12 }
		if !slices.EqualFunc(o.Summary().Classes, areas, hasArea) || !slices.EqualFunc(o.Summary().Influence, want, isShare) {
			t.Fatalf("seed %d: got %+v, want areas %v and influences %v", seed, o.Summary(), areas, want)
		}
	}
}
