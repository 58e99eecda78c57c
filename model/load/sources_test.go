package load

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

const onePositive, oneNegative = "label,score;1,0.9", "label,score;0,0.2"

// expectModels checks each model's name and row count, written as "name:rows", and returns the notes' text.
func expectModels(t *testing.T, loader *Loader, options Options, want ...string) (notes string) {
	t.Helper()
	study, err := loader.Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, d := range study.Models {
		got = append(got, fmt.Sprintf("%s:%d", d.Name, d.Rows))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the models %v, want %v", got, want)
	}
	return fmt.Sprint(study.Notes)
}

func expectText(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q lacks %q", text, part)
	}
}

// randomRows returns "label,score" rows, whose labels depend only on the seed.
func randomRows(seed uint64, rows int) string {
	labels := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	text.WriteString("label,score")
	for row := range rows {
		fmt.Fprintf(&text, ";%d,0.%03d1", labels.IntN(2), row*37%1000)
	}
	return text.String()
}

// withIDs puts an id before each row, in ascending order from first.
func withIDs(rows string, first int) string {
	lines := strings.Split(rows, ";")
	lines[0] = "id," + lines[0]
	for i := 1; i < len(lines); i++ {
		lines[i] = fmt.Sprintf("%d,%s", first+i, lines[i])
	}
	return strings.Join(lines, ";")
}

func reversedRows(rows string) string {
	lines := strings.Split(rows, ";")
	slices.Reverse(lines[1:])
	return strings.Join(lines, ";")
}

func TestEachWritersPartsAreOneTable(t *testing.T) {
	const id = "0a1b2c3d-0a1b-4c3d-8e4f-0a1b2c3d4e5f"
	for _, pattern := range []string{
		"part-0000%d-" + id + "-c000.csv", "part-r-0000%d", "scores-m-0000%d", "00000%d_0", "000000_0_copy_%d",
		"data_%d.csv", "part.%d.csv", "%d.part", "scores-00000000000%d.csv", "00000000000%d.csv",
		"20260101_120000_00007_ab1de_bucket-0000%d", "scores_000%d_part_00", "scores.csv00%d",
		strings.Repeat("0f", 16) + "-%d.csv", "test-0000%d-of-00002.csv",
	} {
		t.Run(pattern, func(t *testing.T) {
			folder := files{fmt.Sprintf(pattern, 0): onePositive, fmt.Sprintf(pattern, 1): oneNegative, "README": "Hi"}
			expect(t, folder.open(t, "."), Options{}, "score: 1[+-][0.9 0.2]")
		})
	}
}

func TestNumberedModelsAreNotPartsAndSortNaturally(t *testing.T) {
	for _, names := range [][]string{
		{"step_2", "step_10"}, {"step_000000000500", "step_000000001000"}, {"run_202601011200", "run_202601021200"},
		{"202601_1", "202601_2"}, {"lr0.05", "lr0.1"}, {"run000", "run001"},
	} {
		loader := files{names[0] + ".csv": onePositive, names[1] + ".csv": onePositive}.open(t, ".")
		expectModels(t, loader, Options{}, names[0]+":1", names[1]+":1")
	}
}

func TestMissingParts(t *testing.T) {
	for missing, names := range map[string][]string{
		"part 1 ":             {"t-00000-of-00003", "t-00002-of-00003"},
		"part 2 ":             {"t-00000-of-00003", "t-00001-of-00003"},
		"part 0 ":             {"t-000000000001", "t-000000000002"},
		"part 3 ":             {"t-000000000000", "t-000000000001", "t-000000000002", "t-000000000004"},
		"part part-00001.csv": {"part-00000.csv", ".part-00000.csv.crc", ".part-00001.csv.crc"},
	} {
		folder := files{}
		for _, name := range names {
			folder["out/"+name] = onePositive
		}
		_ = expectRefusal(t, folder.open(t, "out"), Options{}, missing, "missing")
		expectModels(t, folder.open(t, "out/"+names[0]), Options{}, "score:1")
	}
	const whole = "score: 1[+-][0.9 0.2]"
	const job = "-0a1b2c3d-0a1b-4c3d-8e4f-0a1b2c3d4e5f-c000.csv"
	expect(t, files{"t-1-of-2": onePositive, "t-2-of-2": oneNegative}.open(t, "."), Options{}, whole)
	expect(t, files{"part-00000" + job: onePositive, "part-00007" + job: oneNegative}.open(t, "."), Options{}, whole)
	expect(t, files{"part-0": onePositive, "part-2": oneNegative}.open(t, "."), Options{}, whole, "gap-in-parts")
}

func TestNoDataFileIsLeftOutSilently(t *testing.T) {
	folder := files{"a.csv": onePositive, "_b.csv": onePositive, "old/c.csv": onePositive, "plots/pr.png": "", "x.py": ""}
	expectText(t, expectModels(t, folder.open(t, "."), Options{}, "score:1"), "_b.csv, old.")

	folder = files{"a/1/p.csv": onePositive, "a/2/p.csv": onePositive, "b/1/p.csv": onePositive}
	expectModels(t, folder.open(t, "."), Options{}, "a/1/p.csv:1", "a/2/p.csv:1", "b/1/p.csv:1")
}

func TestLinksInAFolder(t *testing.T) {
	loader := files{"out/k=1/a.csv": onePositive}.open(t, "out")
	if err := os.Symlink("..", "out/k=1/loop"); err != nil {
		t.Skip(err)
	}
	expectModels(t, loader, Options{}, "score:1")

	loader = files{"a.csv": onePositive}.open(t, ".")
	if err := os.Symlink("gone", "b.csv"); err != nil {
		t.Fatal(err)
	}
	_ = expectRefusal(t, loader, Options{}, "b.csv", "no such file")
}

func TestTablesWithALogAreRefused(t *testing.T) {
	for kind, log := range map[string]string{
		"Delta": "_delta_log/0.json", "Iceberg": "metadata/v1.metadata.json", "Hudi": ".hoodie/hoodie.properties",
	} {
		lake := files{"lake/t/" + log: "{}", "lake/t/data/a.parquet": onePositive, "lake/t/export.csv": onePositive}
		for _, path := range []string{".", "lake", "lake/t", "lake/t/data", "lake/t/data/a.parquet"} {
			_ = expectRefusal(t, lake.open(t, path), Options{}, kind, "Export")
		}
		expectModels(t, lake.open(t, "lake/t/export.csv"), Options{}, "score:1")
	}
}

func TestKeysAreColumns(t *testing.T) {
	folder := files{
		"t/site=a%2Fb/day=10/x.csv":                  "label,score;1,0.3;1,0.4",
		"t/site=a%2Fb/day=2/y.csv":                   "score,day,label;0.2,two,0",
		"t/site=__HIVE_DEFAULT_PARTITION__/part-0":   "label,score;0,0.1;1,0.5;0,0.6",
		"t/site=__HIVE_DEFAULT_PARTITION__/_SUCCESS": "",
	}
	for _, paths := range [][]string{{"t"}, {"t/site=a%2Fb", "t/site=__HIVE_DEFAULT_PARTITION__/part-0"}} {
		loader := folder.open(t, paths...)
		expectModels(t, loader, Options{}, "score:6")
		preview := loader.State().Preview
		const want = "[label score site day] [[0 0.1  ] [1 0.5  ] [0 0.6  ] [0 0.2 a/b two] [1 0.3 a/b 10] [1 0.4 a/b 10]]"
		if got := fmt.Sprint(preview.Names, preview.Rows); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	byLabel := files{"label=0/part-0": "score;0.1;0.2", "label=1/part-0": "score;0.8;0.9"}
	expect(t, byLabel.open(t, "."), Options{}, "score: 1[--++][0.1 0.2 0.8 0.9]")

	above := files{"k=1/runs/a.csv": onePositive, "k=1/runs/b.csv": oneNegative}
	expectModels(t, above.open(t, "k=1/runs"), Options{}, "a:1", "b:1")
}

func TestSweepsStayModels(t *testing.T) {
	a := randomRows(1, 60)
	b := randomRows(2, 60)
	long := withIDs(randomRows(3, 1500), 5000)
	const sorted = "truth,score;0,0.1;0,0.2;1,0.3"
	for name, test := range map[string]struct {
		folder files
		want   string
	}{
		"equal labels":     {files{"k=1/p": a, "k=2/q": a}, "k=1:60 k=2:60"},
		"few equal labels": {files{"k=1/p": sorted, "k=2/p": sorted}, "k=1:3 k=2:3"},
		"shuffled ids":     {files{"k=1/p": long, "k=2/p": reversedRows(long)}, "k=1:1500 k=2:1500"},
		"a run cut short":  {files{"k=1/p": a, "k=2/p": a, "k=3/p": randomRows(1, 9)}, "k=1:60 k=2:60 k=3:9"},
		"two keys":         {files{"j=1/k=1/p": a, "j=1/k=2/p": a, "j=2/k=1/p": a}, "j=1/k=1:60 j=1/k=2:60 j=2/k=1:60"},
		"partitioned runs": {files{"d=1/k=1/p": a, "d=1/k=2/p": a, "d=2/k=1/p": b, "d=2/k=2/p": b}, "k=1:120 k=2:120"},
		"named by file":    {files{"d=1/p": a, "d=1/q": a, "d=2/p": b, "d=2/q": b}, "p:120 q:120"},
		"files of runs": {
			files{"k=1/p": a, "k=1/q": b, "k=2/p": a, "k=2/q": b}, "k=1/p:60 k=1/q:60 k=2/p:60 k=2/q:60",
		},
		"other labels":       {files{"k=1/p": a, "k=2/p": b}, "score:120"},
		"row numbers as ids": {files{"k=1/p": withIDs(a, 0), "k=2/p": withIDs(b, 0)}, "score:120"},
		"other ids":          {files{"k=1/p": withIDs(sorted, 10), "k=2/p": withIDs(sorted, 20)}, "score:6"},
		"a chance match":     {files{"k=1/p": sorted, "k=2/p": sorted, "k=3/p": sorted + ";0,0.4"}, "score:10"},
	} {
		t.Run(name, func(t *testing.T) { expectModels(t, test.folder.open(t, "."), Options{}, strings.Fields(test.want)...) })
	}
	expectModels(t, files{"k=1/p": a, "k=2/p": a}.open(t, "."), Options{Groups: []string{"k"}}, "score:120")

	const pets = "truth,a,b;cat,0.1,0.7;dog,0.6,0.2"
	answers := Options{Scores: []string{"a"}, Positives: []string{"dog"}}
	expectModels(t, files{"k=1/p": pets, "k=2/p": pets}.open(t, "."), answers, "k=1:2", "k=2:2")

	expectModels(t, files{"k=1/p": a, "k=2/p": a}.open(t, "."), Options{Labels: []string{"k=1:label"}}, "k=1:60", "k=2:60")
	expectModels(t, files{"k=1/p": a, "k=2/p": b}.open(t, "."), Options{Models: "k"}, "1:60", "2:60")

	withTruth := files{"k=1/p": "id,score;a,0.1;b,0.2", "k=2/p": "id,score;b,0.3;a,0.4", "y.csv": "id,label;a,0;b,1"}
	expectModels(t, withTruth.open(t, "."), Options{Truth: "y.csv"}, "k=1:2", "k=2:2")
}

func TestAFileForEachClass(t *testing.T) {
	const note = "truth-from-file-names"
	folder := files{"owner.txt": "0.9;0.7", "thief.txt": "thief_score;0.2;0.4"}
	expect(t, folder.open(t, "."), Options{Positives: []string{"owner"}}, "score: owner[++--][0.9 0.7 0.2 0.4]", note)
	_ = expectRefusal(t, folder.open(t, "."), Options{}, "--positive owner")

	folder = files{"scores_negative.txt": "0.2", "scores_positive.txt": "0.9"}
	expect(t, folder.open(t, "."), Options{}, "score: positive[-+][0.2 0.9]", note)
	expectModels(t, folder.open(t, "."), Options{Positives: []string{"scores_positive"}}, "score:2")

	folder = files{"owner.csv": ",score;0,90;1,70;2,60", "thief.csv": ",score;0,20"}
	expectModels(t, folder.open(t, "."), Options{Positives: []string{"owner"}}, "score:4")

	folder = files{"run_0.txt": "0.9;0.1", "run_1.txt": "0.8;0.3", "y.txt": "1;0"}
	_ = expectRefusal(t, folder.open(t, "run_0.txt", "run_1.txt"), Options{}, "--positive run_0")
	_ = expectRefusal(t, folder.open(t, "run_0.txt", "y.txt"), Options{}, "--truth")
	expectModels(t, folder.open(t, "."), Options{Truth: "y.txt"}, "run_0:2", "run_1:2")
}
