package ui

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/model/load"
	"scorelens/samples"
	"scorelens/ui/explorer"
)

// petObjects has a class without detections, one without objects, and a crowd.
const petObjects = `{"images":[{"id":1,"file_name":"sofa.jpg"},{"id":2,"file_name":"yard.jpg"}],
"categories":[{"id":1,"name":"cat"},{"id":2,"name":"dog"},{"id":3,"name":"\u001b[2J日本"},{"id":4,"name":"fish"}],
"annotations":[
{"id":1,"image_id":1,"category_id":1,"bbox":[0,0,100,100],"area":10000},
{"id":2,"image_id":1,"category_id":1,"bbox":[200,0,100,100],"area":10000},
{"id":3,"image_id":2,"category_id":1,"bbox":[0,0,100,100],"area":10000},
{"id":4,"image_id":2,"category_id":1,"bbox":[400,0,100,100],"area":10000},
{"id":5,"image_id":2,"category_id":2,"bbox":[200,0,100,100],"area":10000},
{"id":6,"image_id":2,"category_id":4,"bbox":[0,300,10,10],"area":100},
{"id":7,"image_id":1,"category_id":2,"bbox":[0,400,300,100],"area":30000,"iscrowd":1}]}`

// petDetections has, for cats: a match, a duplicate, a match by IoU 0.6, a box on
// the dog, a poor box, a box on nothing, and a match of low confidence.
const petDetections = `[
{"image_id":1,"category_id":1,"bbox":[0,0,100,100],"score":0.95},
{"image_id":1,"category_id":1,"bbox":[0,0,100,90],"score":0.9},
{"image_id":1,"category_id":1,"bbox":[200,0,100,60],"score":0.85},
{"image_id":2,"category_id":1,"bbox":[200,0,100,100],"score":0.8},
{"image_id":2,"category_id":1,"bbox":[400,0,100,30],"score":0.75},
{"image_id":1,"category_id":1,"bbox":[500,200,50,50],"score":0.7},
{"image_id":2,"category_id":1,"bbox":[0,0,100,100],"score":0.3},
{"image_id":2,"category_id":2,"bbox":[200,0,100,100],"score":0.4},
{"image_id":2,"category_id":3,"bbox":[1e9,1e9,0,0],"score":0.6}]`

func onBoxes(objects string, detectors ...string) Options {
	truth := stream("truth.json", objects)[0]
	var inputs []load.Input
	for i, detections := range detectors {
		input := stream(fmt.Sprintf("v%d.json", i+1), detections)[0]
		input.Truth = &truth
		inputs = append(inputs, input)
	}
	return Options{Inputs: inputs}
}

func onPets() Options { return onBoxes(petObjects, petDetections) }

func onTwoDetectors() Options {
	return onBoxes(petObjects, petDetections, strings.Replace(petDetections, "[400,0,100,30]", "[400,0,100,95]", 1))
}

func onStreet() Options {
	street, _ := samples.Find("street")
	return Options{Inputs: []load.Input{street.Input()}}
}

// onSyntheticBoxes has ten objects in each image, and a detection near each.
func onSyntheticBoxes(classes, images int) Options {
	random := rand.New(rand.NewPCG(5, 6))
	var imageList, categories, objects, detections []string
	for class := range classes {
		categories = append(categories, fmt.Sprintf(`{"id":%d,"name":"kind of thing %d"}`, class+1, class))
	}
	for image := range images {
		imageList = append(imageList, fmt.Sprintf(`{"id":%d}`, image))
		for place := range 10 {
			class := 1 + (image*10+place)%classes
			objects = append(objects, fmt.Sprintf(`{"id":%d,"image_id":%d,"category_id":%d,"bbox":[%d,0,50,50],"area":2500}`,
				len(objects)+1, image, class, 100*place))
			if random.IntN(10) == 0 {
				class = 1 + random.IntN(classes)
			}
			detections = append(detections, fmt.Sprintf(`{"image_id":%d,"category_id":%d,"bbox":[%d,0,50,50],"score":%.3f}`,
				image, class, 100*place+random.IntN(25), random.Float64()))
		}
	}
	list := func(items []string) string { return "[" + strings.Join(items, ",\n") + "]" }
	truth := `{"images":` + list(imageList) + `,"categories":` + list(categories) + `,"annotations":` + list(objects) + "}"
	return onBoxes(truth, list(detections))
}

func init() {
	scenes = append(scenes,
		scene{"detection-classes", onStreet, "", "person"},
		scene{"detection-many-classes", func() Options { return onSyntheticBoxes(30, 90) }, "b enter down", "kind of"},
		scene{"detection-threshold", onStreet, "1 + + + + left", "IoU 0.7"},
		scene{"detection-ranks", onStreet, "2", "Rank"},
		scene{"detection-false-alarms", onPets, "3 down", "duplicate"},
		scene{"detection-missed", onPets, "3 f down enter z", "never found"},
		scene{"detection-curves", onStreet, "4", "threshold"},
		scene{"detection-no-objects", onPets, "] ] 1", "mAP"},
		scene{"detection-compare", onTwoDetectors, "6", "v2"})
}

func TestADetectorsCountsAndLossesAreThoseOfItsBoxes(t *testing.T) {
	u := start(t, onPets()).resize(140, 45)
	// The cats are matched at ranks 1, 3 and 7, and the fourth never: (1 + 2/3 + 3/7) / 4.
	u.sees("cat AP 0.524 at IoU 0.5", "2 images · 6 objects · 9 detections", "6 detections find 2 of 4 objects")
	for _, line := range []string{
		`cat +\[2\] +· +· +· +2 `, `dog +1 +· +· +· +· `, `background +3 +· +1 +· `, `never found .* 0\.417 +0\.250`,
	} {
		if !regexp.MustCompile(line).MatchString(strings.ReplaceAll(u.screen(), "│", " ")) {
			t.Errorf("no line matches %q:\n%s", line, u.screen())
		}
	}
	u.keys("1").sees("1 below the threshold", "1 object never found: 1/4 = 0.250 of AP")
}

func TestRowsSayWhichKindEachBoxIs(t *testing.T) {
	u := start(t, onPets()).resize(140, 45).keys("3")
	u.sees("duplicate: IoU 0.90 with the cat", "sofa.jpg", "0, 0, 100 × 90", "v1.json, line 3")
	u.keys("down").sees("wrong class: IoU 1.00 with the dog")
	u.keys("down").sees("poor box: IoU 0.30 with the cat, under 0.5")
	u.keys("down").sees("background: no object overlaps it")
	u.keys("f").sees("but below the threshold").keys("down").sees("never found: no detection", "truth.json, line 7")
	u.keys("f").sees("Objects found")
}

func TestArrowsMoveEveryClassUntilEachHasItsOwnThreshold(t *testing.T) {
	u := start(t, onPets()).keys("H ]")
	u.sees("confidence ≥ 0.4 for all classes", "dog: 1 detection finds 1 of 1 object")
	u.keys("a t 0.9 enter").sees("confidence ≥ 0.9 for dog only").keys("[").sees("confidence ≥ 0.4 for cat only")
	u.keys("a ]").sees("confidence ≥ 0.4 for all classes")
	u.keys("t f 1 enter").sees("≥ 0.4 for dog only (tuned").keys("[").sees("≥ 0.85 for cat only (tuned")
	u.keys("r ]").sees("confidence ≥ 0.5 for all classes")
	u.keys("t mcc enter").sees("negatives")
}

func TestAnotherIoUKeepsTheThresholds(t *testing.T) {
	u := start(t, onPets()).keys("t f 1 enter + +").sees("IoU 0.6 ", "≥ 0.85 for cat only", "3 detections find 2 of 4")
	u.keys("+").sees("IoU 0.65", "≥ 0.85 for cat only", "3 detections find 1 of 4").doesNotSee("tuned")
	u.keys(strings.Repeat("- ", 20)).sees("IoU 0.05")
	u.keys(strings.Repeat("+ ", 30)).sees("IoU 0.95")
}

func TestAHeldIoUKeyStartsOneLoadAtATime(t *testing.T) {
	u := start(t, onSyntheticBoxes(3, explorer.InstantRows/10)).keys("1")
	var started []tea.Cmd
	for range 8 {
		if command := u.update(keyNamed("+")); command != nil {
			started = append(started, command)
		}
	}
	u.sees("IoU 0.5 → 0.9").doesNotSee("ignored")
	if len(started) != 1 {
		t.Fatalf("8 presses started %d commands, want 1", len(started))
	}
	next := u.update(started[0]())
	u.sees("IoU 0.55 → 0.9").keys("-").sees("IoU 0.55 → 0.85")
	u.run(next)
	u.sees("at IoU 0.85 ").doesNotSee("→ 0.85")
}

func TestADetectorShowsNothingThatNeedsTrueNegatives(t *testing.T) {
	meaningless := regexp.MustCompile(`\bTN\b|(?i)true negative|accuracy|\bFPR\b|\bMCC\b|\bROC\b|\bAUC\b|` +
		`prevalence|chance|\bgain\b|majority|what.if|youden|brier|calibration`)
	for _, keys := range []string{
		"1", "2 w", "3 w f f f", "4", "5", "6", "1 ?", "2 ?", "3 ?", "n", "b", "t", "1 e", "p",
		"] ] 1 n", "t 1 enter n",
	} {
		u := start(t, onTwoDetectors()).resize(200, 150).keys(keys)
		if word := meaningless.FindString(u.screen()); word != "" {
			t.Errorf("after %q the screen has %q:\n%s", keys, word, u.screen())
		}
	}
}

func TestAnExportOfMissedObjectsHasThoseNeverFound(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, onPets()).keys("3 f e enter enter")
	lines := strings.Split(strings.TrimSpace(exported(t, u, "v1-fn.csv")), "\n")
	if len(lines) != 3 || !strings.HasSuffix(lines[2], "7,yard.jpg,cat,,400,0,100,100,never found,,cat,FN,0.25") {
		t.Errorf("got %q", lines)
	}
}

func TestADetectorsExportsFollowItsIoUAndThresholds(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, onPets()).keys("+ + + H H e down enter ctrl+u m.svg enter")
	for _, text := range []string{"at IoU 0.65", "confidence ≥ 0.3", "background"} {
		if !strings.Contains(exported(t, u, "m.svg"), text) {
			t.Errorf("the matrix lacks %q", text)
		}
	}
	u.keys("e").clickOn("Report for a pull request").keys("enter")
	for _, text := range []string{"--iou 0.65", "--threshold 0.3"} {
		if report := exported(t, u, "v1-report.md"); !strings.Contains(report, text) {
			t.Errorf("the report lacks %q:\n%s", text, report)
		}
	}
}

func TestTheCursorStaysOnItsClassWhenAnotherIoUReordersThem(t *testing.T) {
	u := start(t, onSyntheticBoxes(30, 90)).keys("down")
	selected := regexp.MustCompile(`▸ kind of thing \d+ `).FindString(u.screen())
	if selected == "" {
		t.Fatal(u.screen())
	}
	u.keys("+ + + + +").sees("IoU 0.75", selected)
}

func TestACellOfADetectorsMatrixListsAndExportsItsOwnBoxes(t *testing.T) {
	t.Chdir(t.TempDir())
	u := start(t, onStreet()).keys("down down down").sees("taken for other", "0.321") // 9 of the 28 scooters
	u.keys("x left").sees("7 of 28 scooter → bicycle").keys("enter").sees("scooter detected as bicycle", "1 of 7")
	if taken := strings.Count(u.screen(), "never found  bicycle"); taken != 7 {
		t.Errorf("%d rows are taken for a bicycle, want 7:\n%s", taken, u.screen())
	}
	u.keys("e enter enter")
	if rows := readFile(t, "street-fn.csv"); strings.Count(rows, "\n") != 1+7 {
		t.Errorf("the cell's exported rows are:\n%s", rows)
	}
	u.keys("esc right right").sees("8 of 28 scooter missed").keys("enter").sees("1 of 8").doesNotSee("found  bicycle")
	u.keys("esc down left left").sees("5 false alarms of bicycle").keys("enter").sees("false alarms of bicycle", "1 of 5")
}
