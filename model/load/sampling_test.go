package load

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnEntityThatRepeatsIsTheCluster(t *testing.T) {
	const rows = "patient_id,label,score;b,1,0.9;a,0,0.1;b,0,0.2;,1,0.3;,0,0.4"
	const plain = "score: 1[+--+-][0.9 0.1 0.2 0.3 0.4]"
	expect(t, one(t, rows), Options{}, plain+" clusters=patient_id[0 1 0 2 3] 4")
	expect(t, one(t, rows), Options{Cluster: None}, plain)
	expect(t, one(t, strings.Replace(rows, "patient_id", "id", 1)), Options{},
		plain+" clusters=id[0 1 0 2 3] 4", "repeated-ids")
	wards := strings.Replace(rows, "patient_id", "ward", 1)
	expect(t, one(t, wards), Options{}, plain)
	expect(t, one(t, wards), Options{Cluster: "a.csv:ward"}, plain+" clusters=ward[0 1 0 2 3] 4")
	_ = expectRefusal(t, one(t, wards), Options{Cluster: "room"}, "--cluster", "room")
}

func TestTheLargestEntityIsTheCluster(t *testing.T) {
	expect(t, one(t, "visit_id,user_id,label,score;1,a,1,0.9;1,a,0,0.1;2,a,0,0.2;3,b,1,0.3;4,c,0,0.4"), Options{},
		"score: 1[+--+-][0.9 0.1 0.2 0.3 0.4] clusters=user_id[0 0 0 1 2] 3")
}

func TestStackingIsNoReasonForClusters(t *testing.T) {
	const rows = "id,model,label,score;x,a,1,0.9;y,a,0,0.1;z,a,0,0.2;x,b,1,0.6;y,b,0,0.4;z,b,0,0.3"
	expect(t, one(t, rows), Options{},
		"a: 1[+--][0.9 0.1 0.2] rows=[0 1 2] | b: 1[+--][0.6 0.4 0.3] rows=[3 4 5] paired=true")
}

func TestClustersServeTheFilesThatJoinOrPair(t *testing.T) {
	inputs := files{
		"a.csv": "id,score;w,0.9;x,0.1;y,0.2;z,0.3",
		"b.csv": "id,label,score;w,1,0.8;x,0,0.2;y,0,0.3;z,0,0.4",
		"t.csv": "id,user_id,label,score;z,u,0,0.1;y,v,0,0.2;x,s,0,0.3;w,u,1,0.4",
	}
	expect(t, inputs.open(t, "a.csv"), Options{Truth: "t.csv", Labels: []string{"label"}},
		"score: 1[+---][0.9 0.1 0.2 0.3] clusters=user_id[0 1 2 0] 3")
	expect(t, inputs.open(t, "b.csv", "t.csv"), Options{}, "b: 1[+---][0.8 0.2 0.3 0.4] clusters=user_id[0 1 2 0] 3 | "+
		"t: 1[---+][0.1 0.2 0.3 0.4] clusters=user_id[0 1 2 0] 3 paired=true with=[3 2 1 0]")
}

func TestRepeatsAreFoundFarIntoALargeFile(t *testing.T) {
	const rows = 160_000
	for _, test := range []struct {
		format   string
		distinct int
	}{{"%d", rows}, {"%d", rows / 2}, {"case-%d", rows}, {"case-%d", rows / 2}} {
		var text strings.Builder
		text.WriteString("id,label,score")
		for row := range rows {
			fmt.Fprintf(&text, ";"+test.format+",%s,%s", row%test.distinct, labelOf(row), scoreOf(row))
		}
		study, err := one(t, text.String()).Load(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		clusters := study.Models[0].Clusters
		if (clusters == nil) != (test.distinct == rows) {
			t.Fatalf("%v: has clusters is %t", test, clusters != nil)
		}
		for row := 0; clusters != nil && row < rows; row++ {
			if int(clusters.Of[row]) != row%test.distinct || clusters.Count != test.distinct {
				t.Fatalf("%v: row %d is in cluster %d of %d", test, row, clusters.Of[row], clusters.Count)
			}
		}
	}
}

func TestFoldsAreTheGroups(t *testing.T) {
	const rows = ";Fold1,1,0.9;Fold2,0,0.1;Fold1,0,0.2;Fold2,1,0.3"
	const want = "score: 1[+--+][0.9 0.1 0.2 0.3] groups=[Fold1 Fold2] [0 1 0 1]"
	expect(t, one(t, "Resample,label,score"+rows), Options{}, want)
	expect(t, one(t, "id,label,score"+rows), Options{}, want)
}

func TestTheHeadlineIsHeldOut(t *testing.T) {
	const rows = "split,site,label,score;train,n,1,0.9;test,n,0,0.1;val,s,0,0.2;test,s,1,0.3"
	const all = "score: 1[+--+][0.9 0.1 0.2 0.3]"
	study := expect(t, one(t, rows), Options{},
		"score: 1[-+][0.1 0.3] groups=[test train val] [0 0] rows=[1 3]", "training-rows")
	if got := describe(study.Models[0].AllSplits); got != all+" groups=[test train val] [1 0 2 0]" {
		t.Errorf("all the splits are %s", got)
	}
	expect(t, one(t, rows), Options{Groups: []string{"site"}},
		"score: 1[-+][0.1 0.3] groups=[n s] [0 1] rows=[1 3]", "training-rows")
	expect(t, one(t, rows), Options{Groups: []string{None}}, all, "training-rows")
}

func TestWhichSplitIsHeldOut(t *testing.T) {
	for rows, want := range map[string]string{
		"split,label,score;train,1,0.9;test,,0.1;val,0,0.2;val,1,0.3": "[train val] [1 1] rows=[2 3]",
		"split,label,score;train,1,0.9;train,0,0.1;B,0,0.2;B,1,0.3":   "[B train] [0 0] rows=[2 3]",
		"is_train,label,score;1,1,0.9;1,0,0.1;0,0,0.2;0,1,0.3":        "[0 1] [0 0] rows=[2 3]",
		"is_test,label,score;0,1,0.9;0,0,0.1;1,0,0.2;1,1,0.3":         "[0 1] [1 1] rows=[2 3]",
	} {
		expect(t, one(t, rows), Options{}, "score: 1[-+][0.2 0.3] groups="+want, "training-rows")
	}
}

func TestASplitServesTheFilesThatPair(t *testing.T) {
	loader := files{
		"a.csv": "id,label,score;z,1,0.6;y,0,0.5;x,1,0.4",
		"b.csv": "id,split,label,score;x,train,1,0.9;y,test,0,0.1;z,test,1,0.3",
	}.open(t, "a.csv", "b.csv")
	study := expect(t, loader, Options{}, "a: 1[+-][0.6 0.5] groups=[test train] [0 0] rows=[0 1] | "+
		"b: 1[-+][0.1 0.3] groups=[test train] [0 0] rows=[1 2] paired=true with=[1 0]", "training-rows")
	expectText(t, describe(study.Models[1].AllSplits), "paired=true with=[2 1 0]")
}
