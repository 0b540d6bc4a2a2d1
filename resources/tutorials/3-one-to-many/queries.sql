-- name: calls_in_range
-- rate: 1/min
SELECT h.locus, h.reference_base, h.annotation, p.genotype, p.coverage, p.read_detail
FROM ngs_hg18_position h JOIN ngs_position p ON p.hg18_position_id = h.id
WHERE h.locus BETWEEN :first AND :last;
