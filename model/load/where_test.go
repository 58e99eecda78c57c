package load

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"scorelens/model"
)

const payments = `city,amount,day,zip,memo,label,score
Oslo,5,2026-03-01,0150,Très BIEN,1,0.9
NA,20.50,2026-03-01 09:30,150,NA,0,0.8
oslo,NA,,0150,,1,0.7
,100,2026-04-01T00:00:00+02:00,7,a refund,0,0.1`

func lines(d *model.Dataset) []int {
	var lines []int
	for row := range d.Rows {
		lines = append(lines, d.Line(row))
	}
	return lines
}

// bothWays gives options with tests before the roles, and options with them after.
func bothWays(options Options, tests ...string) []Options {
	before, after := options, options
	before.Where, after.Filter = tests, tests
	return []Options{before, after}
}

// expectLines checks the lines that each model keeps.
func expectLines(t *testing.T, loader *Loader, want string, all ...Options) {
	t.Helper()
	for _, options := range all {
		study, err := loader.Load(t.Context(), options)
		if err != nil {
			t.Errorf("%v: %v", options.Args(), err)
			continue
		}
		got := ""
		for _, d := range study.Models {
			got += fmt.Sprint(lines(d))
			if d.Skipped > 0 {
				t.Errorf("%v skips %d rows", options.Args(), d.Skipped)
			}
		}
		if got != want {
			t.Errorf("where %v, filter %v: got lines %s, want %s", options.Where, options.Filter, got, want)
		}
	}
}

func TestEachKindOfTest(t *testing.T) {
	loader := one(t, payments)
	for test, want := range map[string]string{
		"city=Oslo": "[2]", "CITY = OSLO": "[2 4]", "city=NA": "[3]", "city!=NA": "[2 4 5]", "city=": "[5]", "1=NA": "[3]",
		"amount=20.5": "[3]", "amount>20.5": "[5]", "amount>=20.5": "[3 5]", "amount<20.5": "[2]", "amount<=20.5": "[2 3]",
		"amount=": "[4]", "amount!=": "[2 3 5]", "amount!=5": "[3 4 5]", "amount=NA": "[4]", "zip=0150": "[2 4]",
		"day=2026-03-01": "[2 3]", "day<=2026-03-01": "[2 3]", "day>2026-03-01": "[5]", "day>=2026-03-01 09:30": "[3 5]",
		"day=2026-04": "[5]", "day<2026-04-01": "[2 3]", "day=": "[4]", "a.csv:day=": "[4]",
		"memo~TRÈS bien": "[2]", "memo~REFUND": "[5]", "memo=": "[4]", "len(memo)>=9": "[2]", "len(memo)<3": "[3 4]",
	} {
		expectLines(t, loader, want, bothWays(Options{Labels: []string{"label"}, Positives: []string{"1"}}, test)...)
	}
}

func TestBadTestsAreExplained(t *testing.T) {
	loader := one(t, payments)
	for tests, words := range map[string][]string{
		"ctiy=Oslo":           {`no column "ctiy"`, `Did you mean "city"?`},
		"weather=fine":        {"city, amount, day"},
		"city":                {"a.csv", "not a test"},
		"city=Olso":           {"no row has city=Olso", `"Oslo" or "oslo"`},
		"city=Mars":           {`"Oslo", "NA", "oslo"`},
		"city>Oslo":           {"holds text", `"Oslo"`},
		"amount>much":         {"not plainly a number"},
		"amount>1,000":        {"not plainly a number"},
		"amount>100":          {"no row has amount>100"},
		"day>May":             {"not a time"},
		"len(memo)~3":         {"whole number"},
		"city=Oslo&amount>10": {"conflict", "city=Oslo and amount>10"},
	} {
		for _, options := range bothWays(Options{}, strings.Split(tests, "&")...) {
			_ = expectRefusal(t, loader, options, words...)
		}
	}
}

func TestOnlyKeptRowsMustBeSound(t *testing.T) {
	loader := one(t, "kind,size,label,score;a,1,1,0.9;b,x,-1,oops;a,2,0,0.2;a,3,1,0.4;c,4,0,bad")
	expectLines(t, loader, "[4 5]", Options{Where: []string{"size>1", "kind=a"}, Positives: []string{"1"}})
	_ = expectRefusal(t, loader, Options{Where: []string{"size>1"}}, "line 3", `"x"`)
	_ = expectRefusal(t, loader, Options{Where: []string{"kind!=b"}}, "line 6", `"bad"`)
}

func TestAFilterKeepsTheRolesOfAllTheRows(t *testing.T) {
	loader := one(t, "kind,label,score;a,spam,0.9;a,spam,0.8;a,ham,0.3;b,ham,0.2;b,ham,0.1")
	study := expect(t, loader, Options{Filter: []string{"kind=b"}}, "score: spam[--][0.2 0.1] rows=[3 4]")
	if origin := study.Models[0].Origin; origin.FileRows != 5 || !slices.Equal(origin.Where, []string{"kind=b"}) {
		t.Errorf("got %+v", origin)
	}
	expectWords(t, strings.Join(loader.State().Settled.Args(), " "), "--where kind=b")
}

func TestTestsReachOtherFiles(t *testing.T) {
	inputs := files{
		"a.csv":     "id,city,label,score;p,x,1,0.9;q,y,0,0.8;r,x,0,0.3;s,x,1,0.6",
		"b.csv":     "id,label,score;s,1,0.7;r,0,0.2;q,0,0.1;p,1,0.95",
		"order.csv": "label,score;1,0.7;0,0.2;0,0.1;1,0.95",
		"other.csv": "label,score;1,0.7;1,0.2;0,0.1;0,0.95",
		"short.csv": "id,label,score;p,1,0.7;r,0,0.2;q,0,0.1;z,1,0.95",
	}
	expectLines(t, inputs.open(t, "a.csv", "b.csv"), "[2 4 5][2 3 5]", bothWays(Options{}, "city=x")...)
	expectLines(t, inputs.open(t, "order.csv", "a.csv"), "[2 4 5][2 4 5]", bothWays(Options{}, "city=x")...)
	expectLines(t, inputs.open(t, "a.csv", "b.csv"), "[2 4 5][2 3 5]", bothWays(Options{}, "b:score>0.15")...)
	expectLines(t, inputs.open(t, "a.csv", "short.csv"), "[2 4 5][2 3]", bothWays(Options{}, "city=x")...)
	expectLines(t, inputs.open(t, "a.csv", "other.csv"), "[2 3 5][2 5]", bothWays(Options{}, "score>0.5")...)
	for _, options := range bothWays(Options{}, "city=x") {
		_ = expectRefusal(t, inputs.open(t, "a.csv", "other.csv"), options, "other.csv", "do not pair")
	}
}

func TestTestsReachAcrossATruthFile(t *testing.T) {
	inputs := files{
		"s.csv":      "id,city,score;p,x,0.9;q,y,0.8;r,x,0.3;s,x,0.6",
		"part.csv":   "id,city,score;p,x,0.9;r,x,0.3;s,y,0.6",
		"epochs.csv": "id,step,score;p,1,0.9;q,1,0.8;r,1,0.3;s,1,0.6;p,2,0.7;q,2,0.1;r,2,0.2;s,2,0.5",
		"t.csv":      "id,age,label;s,40,1;r,30,0;q,20,0;p,10,1",
		"third.csv":  "id,label;s,1;r,0;q,unsure;p,1",
		"moved.csv":  "id,city,label;s,y,1;r,x,0;q,y,0;p,x,1",
	}
	loader, truth := inputs.open(t, "s.csv"), Options{Truth: "t.csv"}
	expectLines(t, loader, "[2 4 5]", bothWays(truth, "city=x")...)
	expectLines(t, loader, "[4 5]", bothWays(truth, "city=x", "age>10")...)
	expectLines(t, loader, "[2 4 5]", Options{Truth: "third.csv", Where: []string{"city=x"}})
	expectLines(t, loader, "[2 4]", bothWays(Options{Truth: "moved.csv"}, "moved.csv:city=x")...)
	for _, options := range bothWays(Options{Truth: "moved.csv"}, "city=x") {
		_ = expectRefusal(t, loader, options, "moved.csv:city=x")
	}
	expectLines(t, inputs.open(t, "epochs.csv"), "[7 8 9]", bothWays(truth, "step=2", "age>10")[0])
	expectLines(t, inputs.open(t, "epochs.csv"), "[6 7]", bothWays(truth, "step=2", "score!=0.2", "score!=0.5")[0])

	loader = inputs.open(t, "part.csv")
	expectLines(t, loader, "[2 3 4]", bothWays(truth, "age!=20")[0])
	_ = expectRefusal(t, loader, bothWays(truth, "city=x")[0], "--unscored")
	for _, options := range bothWays(Options{Truth: "t.csv", Unscored: "miss"}, "city=x") {
		study, err := loader.Load(t.Context(), options)
		if err != nil || study.Models[0].Rows != 2 {
			t.Fatal(err)
		}
		expectWords(t, fmt.Sprint(study.Notes), "Recall may be too high", "1 labelled row")
	}
}

func TestTestsOnStackedModels(t *testing.T) {
	loader := one(t, "model,id,label,score;a,p,1,0.9;a,q,0,0.8;a,r,0,0.3;b,p,1,0.7;b,q,0,0.1;b,r,0,0.4")
	expectLines(t, loader, "[5 6 7]", bothWays(Options{}, "model=b")...)
	expectLines(t, loader, "[2 4][5 7]", bothWays(Options{}, "score>0.2")...)
}

// syntheticRow is a row of the synthetic tables that the property test filters.
type syntheticRow struct {
	id, city, amount, day, label string
	scores                       [2]string
}

var syntheticTests = map[string]func(syntheticRow) bool{
	"city=EU":         func(r syntheticRow) bool { return r.city == "EU" },
	"city!=NA":        func(r syntheticRow) bool { return r.city != "NA" },
	"city~a":          func(r syntheticRow) bool { return strings.Contains(r.city, "A") },
	"len(city)<3":     func(r syntheticRow) bool { return len(r.city) < 3 },
	"amount!=":        func(r syntheticRow) bool { return r.amount != "" },
	"day<=2026-03-20": func(r syntheticRow) bool { return r.day < "2026-03-21" },
	"amount>=30": func(r syntheticRow) bool {
		amount, _ := strconv.Atoi(r.amount)
		return amount >= 30
	},
}

// syntheticLayouts write rows as files, and say how to open those.
var syntheticLayouts = map[string]func(rows []syntheticRow) (files, []string, Options){
	"one file": func(rows []syntheticRow) (files, []string, Options) {
		return files{"a.csv": writeRows(rows, 0, "id city amount day label score")}, []string{"a.csv"}, Options{}
	},
	"JSON lines": func(rows []syntheticRow) (files, []string, Options) {
		var text strings.Builder
		for _, r := range rows {
			fmt.Fprintf(&text, `{"city":%q,"amount":%q,"day":%q,"label":%q,"score":%q};`,
				r.city, r.amount, r.day, r.label, r.scores[0])
		}
		return files{"a.jsonl": text.String()}, []string{"a.jsonl"}, Options{}
	},
	"truth by id": func(rows []syntheticRow) (files, []string, Options) {
		return files{
			"a.csv": writeRows(rows, 0, "id city score"),
			"t.csv": writeRows(reversed(rows), 0, "id amount day label"),
		}, []string{"a.csv"}, Options{Truth: "t.csv"}
	},
	"truth by order": func(rows []syntheticRow) (files, []string, Options) {
		return files{"a.csv": writeRows(rows, 0, "city day score"), "t.csv": writeRows(rows, 0, "amount label")},
			[]string{"a.csv"}, Options{Truth: "t.csv"}
	},
	"two files": func(rows []syntheticRow) (files, []string, Options) {
		return files{
			"a.csv": writeRows(rows, 0, "id city label score"),
			"b.csv": writeRows(reversed(rows), 1, "id amount day label score"),
		}, []string{"a.csv", "b.csv"}, Options{}
	},
	"stacked with a truth": func(rows []syntheticRow) (files, []string, Options) {
		_, second, _ := strings.Cut(writeRows(reversed(rows), 1, "model id city score"), ";")
		return files{
			"a.csv": writeRows(rows, 0, "model id city score") + ";" + second,
			"t.csv": writeRows(rows, 0, "id amount day label"),
		}, []string{"a.csv"}, Options{Truth: "t.csv"}
	},
}

func reversed(rows []syntheticRow) []syntheticRow {
	rows = slices.Clone(rows)
	slices.Reverse(rows)
	return rows
}

func writeRows(rows []syntheticRow, model int, columns string) string {
	header := strings.ReplaceAll(columns, " ", ",")
	text := []string{header}
	for _, r := range rows {
		text = append(text, strings.NewReplacer("model", fmt.Sprint("m", model), "id", r.id, "city", r.city,
			"amount", r.amount, "day", r.day, "label", r.label, "score", r.scores[model]).Replace(header))
	}
	return strings.Join(text, ";")
}

// drawRows returns rows, and those that pass the tests. If isSpoilt, the others have bad cells.
func drawRows(random *rand.Rand, tests []string, isSpoilt bool) (all, kept []syntheticRow) {
	for i := range 150 + random.IntN(2)*3000 {
		r := syntheticRow{
			id: fmt.Sprint("r", i), city: []string{"EU", "NA", "APAC", "", "EU"}[random.IntN(5)],
			amount: strings.TrimLeft(strconv.Itoa(random.IntN(10)*10), "0"),
			day:    fmt.Sprintf("2026-03-%02d 10:%02d", 1+random.IntN(30), random.IntN(60)),
			label:  strconv.Itoa(random.IntN(3) / 2),
			scores: [2]string{fmt.Sprintf("%.3f", random.Float64()), fmt.Sprintf("%.3f", random.Float64())},
		}
		if !slices.ContainsFunc(tests, func(test string) bool { return !syntheticTests[test](r) }) {
			kept = append(kept, r)
		} else if isSpoilt && random.IntN(4) == 0 {
			r.label, r.scores[random.IntN(2)] = "unsure", "oops"
		}
		all = append(all, r)
	}
	return all, kept
}

func TestWhereGivesWhatTheSameRowsGiveAsFilesOfTheirOwn(t *testing.T) {
	sourceRows := regexp.MustCompile(` rows=\[[^]]*]`)
	outcome := func(loader *Loader, options Options) string {
		study, err := loader.Load(t.Context(), options)
		if err != nil {
			t.Fatalf("%v: %v", options.Args(), err)
		}
		return sourceRows.ReplaceAllString(describeModels(study), "") + fmt.Sprint(study.Notes)
	}
	for name, layout := range syntheticLayouts {
		for seed := range uint64(16) {
			random := rand.New(rand.NewPCG(seed, 1))
			tests := slices.Sorted(maps.Keys(syntheticTests))
			random.Shuffle(len(tests), func(i, j int) { tests[i], tests[j] = tests[j], tests[i] })
			tests = tests[:1+random.IntN(3)]
			isSpoilt := seed%2 == 0
			all, kept := drawRows(random, tests, isSpoilt)
			if len(kept) < 10 {
				continue
			}
			own, paths, options := layout(kept)
			want := outcome(own.open(t, paths...), options)
			whole, _, _ := layout(all)
			ways := bothWays(options, tests...)
			if isSpoilt {
				ways = ways[:1]
			}
			for _, options := range ways {
				if got := outcome(whole.open(t, paths...), options); got != want {
					t.Errorf("%s, seed %d, where %v, filter %v:\ngot  %.300s\nwant %.300s",
						name, seed, options.Where, options.Filter, got, want)
				}
			}
		}
	}
}

func TestTheKeptRowsCanBeReadAgain(t *testing.T) {
	study, err := one(t, payments).Load(t.Context(), Options{Labels: []string{"label"}, Where: []string{"amount>5"}})
	if err != nil {
		t.Fatal(err)
	}
	data := study.Models[0]
	cells, err := data.Source.Fetch(t.Context(), []int{1, 0})
	if err != nil || cells[0][1] != "100" || cells[1][1] != "20.50" {
		t.Errorf("fetched %v, %v", cells, err)
	}
	scanned := ""
	err = data.Source.Scan(t.Context(), func(_, first int, cells [][]byte) error {
		scanned += fmt.Sprintf("%d %d %s", first, len(cells), cells[8])
		return nil
	})
	if err != nil || scanned != "0 14 100" {
		t.Errorf("scanned %s, %v", scanned, err)
	}
}

func TestCodesAreMatchedAsTheyAreWritten(t *testing.T) {
	loader := one(t, "zip,hash,label,score;0150,-1234567890123456789,1,0.9;150,-1234567890123456788,0,0.8;7,5,1,0.7")
	for test, want := range map[string]string{"zip=150": "[3]", "zip>7": "[2 3]", "hash=-1234567890123456789": "[2]"} {
		expectLines(t, loader, want, bothWays(Options{Labels: []string{"label"}, Positives: []string{"1"}}, test)...)
	}
}

func TestAnEmptyColumnIsNamedAsTheCause(t *testing.T) {
	loader := one(t, "city,label,score;,1,0.9;,0,0.8")
	_ = expectRefusal(t, loader, Options{Where: []string{"city=Oslo"}}, `"city" is empty in every row`)
}
