package load

import (
	"scorelens/metrics"
	"scorelens/model"
	"scorelens/model/message"
)

func (b *block) takeClusters() {
	if c := b.roles.Cluster; c != nil {
		clusters := clustersAt(c.Clusters, b.rowsIn(c.Table))
		b.clusters = optionalColumn[*metrics.Clusters]{clusters, c.Name, b.tableImporter, b.options.Cluster != ""}
	}
}

// clustersAt returns the clusters of some rows, numbered again, or all of them,
// uncopied, for nil. Each NoRow is a cluster of its own.
func clustersAt(clusters *metrics.Clusters, rows []uint32) *metrics.Clusters {
	if clusters == nil || rows == nil {
		return clusters
	}
	result := &metrics.Clusters{Of: gather(clusters.Of, rows, model.NoRow)}
	numbers := make([]uint32, clusters.Count) // from 1, so that 0 is a cluster not yet met
	for row, cluster := range result.Of {
		if cluster != model.NoRow && numbers[cluster] != 0 {
			result.Of[row] = numbers[cluster] - 1
			continue
		}
		result.Of[row] = uint32(result.Count)
		result.Count++
		if cluster != model.NoRow {
			numbers[cluster] = uint32(result.Count)
		}
	}
	return result
}

// setClusters gives a dataset the clusters of its rows. A column that no flag
// named is used only if its values repeat among those rows.
func (b *block) setClusters(d *model.Dataset, rows []uint32) {
	clusters := clustersAt(b.clusters.values, rows)
	if clusters == nil || !b.clusters.isGiven && clusters.Count == d.Rows {
		return
	}
	d.Clusters = clusters
	d.Origin.Cluster = b.clusters.name
	switch {
	case b.clusters.from != b.tableImporter:
		d.Origin.Reasons = append(d.Origin.Reasons, message.ColumnBorrowed(b.clusters.name, b.clusters.from.scores.name))
	case b.roles.Cluster.IsIndex:
		d.Origin.Reasons = append(d.Origin.Reasons, message.ClustersByIndex(b.clusters.name))
	case !b.clusters.isGiven:
		d.Origin.Reasons = append(d.Origin.Reasons, message.ClustersByName(b.clusters.name))
	}
}
