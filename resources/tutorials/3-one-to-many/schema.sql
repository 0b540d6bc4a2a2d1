-- A reconstruction. The two names and their sizes are the paper's; the columns are ours.
CREATE TABLE ngs_hg18_position (
    id               bigint PRIMARY KEY,
    locus            bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    reference_base   char(1) NOT NULL CHECK (reference_base IN ('A', 'C', 'G', 'T')),
    annotation       varchar(2000) NOT NULL
);

CREATE TABLE ngs_position (
    id               bigint PRIMARY KEY,
    hg18_position_id bigint NOT NULL REFERENCES ngs_hg18_position,
    genotype         char(2) NOT NULL CHECK (genotype IN ('AA', 'AC', 'AG', 'AT', 'CC', 'CG', 'CT', 'GG', 'GT', 'TT')),
    coverage         integer NOT NULL CHECK (coverage BETWEEN 1 AND 250),
    read_detail      varchar(1000) NOT NULL
);
