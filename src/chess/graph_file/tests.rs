use super::*;
use crate::ErrorKind;

/// Each graph as its names, a bar, and its edges. A star marks weights.
fn read_with(text: &str, header: Option<bool>) -> Result<String> {
    let (graphs, has_weights) =
        parse(&TextFile { name: "g".into(), text: text.into() }, header, false, &Settings::default())?;
    let written = |graph: &Arc<NamedGraph>| {
        let vertices = 0..graph.neighbours().len();
        let names: Vec<_> = vertices.clone().map(|vertex| graph.name(vertex)).collect();
        let later = |a: usize| {
            graph.neighbours()[a].iter().filter(move |&&b| b as usize > a).map(move |b| format!(" {a}{b}"))
        };
        format!("{} |{}", names.join("/"), vertices.flat_map(later).collect::<String>())
    };
    Ok(graphs.iter().map(written).collect::<Vec<_>>().join("\n") + if has_weights { " *" } else { "" })
}

fn read(text: &str) -> Result<String> {
    read_with(text, None)
}

#[test]
fn graph6_and_sparse6_are_read_as_their_definition_says() {
    // The examples in the definition of the formats.
    assert_eq!(read("DQc\n").unwrap(), "0/1/2/3/4 | 02 04 13 34");
    assert_eq!(read(">>sparse6<<:Fa@x^\n").unwrap(), "0/1/2/3/4/5/6 | 01 02 12 56");
    assert_eq!(read(">A geng 2\n>>graph6<<A?\nA_\n@\n?\n>Z 2 graphs\n").unwrap(), "0/1 |\n0/1 | 01\n0 |\n |");
    assert!(read(&format!("~??~_{}", "?".repeat(325))).unwrap().ends_with("/62 | 01"));
    assert_eq!(read(":An\n:Ab\n").unwrap(), "0/1 | 01\n0/1 | 01 *");
}

#[test]
fn every_spelling_is_the_same_path() {
    for (graph, files) in [
        (
            "1/2/3 | 01 12",
            &[
                "c a path\np edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
                "p tw 3 2\n1 2\n2 3",
                "%%MatrixMarket matrix coordinate pattern symmetric\n% a path\n3 3 2\n2 1\n3 2\n",
                "# path\n2 3 {}\n1 2 {'colour': 'red', 'style': 'bold'} # last\n",
                "1.0 2.0\n2.000e+00 3\n",
            ][..],
        ),
        (
            "1/2/3 | 01 12 *",
            &[
                "p col 3 2\nn 1 5\ne 1 2 7\ne\t2\t3\n",
                "%%MatrixMarket matrix coordinate real general\n3 3 4\n2 1 .5\n1 2 .5\n3 2 1\n2 3 1\n",
                "2 3 {}\n1 2 {'weight': 3, 'colour': 'red'}\n",
                "1 2 0.5\n2 3 7\n",
                "1,2,{'weight': 3}\n2,3,{'weight': 1}\n",
                "a,b,weight\n1,2,5\n2,3,5\n",
            ],
        ),
        ("Ant/Bee/Cat | 01 12", &["Ant Bee\nBee Cat\nCat Bee\n", "\tAnt\tBee\n\tBee\tCat\n"]),
        ("Ant/Bee/Cat | 01 12 *", &[";;\nWeight;From;To\n1,5;Ant;\"Bee\"\n2; Bee ;Cat\n"]),
        ("Zoé/é/b | 01 12", &["Zoé,é\ne\u{301},b\n"]),
        (
            "(0, 0)/(0, 1)/(1, 1) | 01 12",
            &["(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "(0, 0),(0, 1)\n(0, 1),(1, 1)\n"],
        ),
        ("New York/Smith, \"J\"/007 | 01 12", &["New York,\"Smith, \"\"J\"\"\"\n\"Smith, \"\"J\"\"\",007\n"]),
        ("f(a)/1)/c | 01 12", &["f(a),\"1)\"\n# roof\n\"1)\",c\n"]),
        ("a/b/c | 01", &["source,target\na,b\nc,\n"]),
    ] {
        for file in files {
            assert_eq!(read(file), Ok(graph.into()), "{file}");
        }
    }
}

#[test]
fn a_flag_settles_the_first_row() {
    for (file, yes, no) in [
        ("V1,V2\na,b\n", "a/b | 01", "V1/V2/a/b | 01 23"),
        ("3 2\n1 2\n3 2\n", "1/2/3 | 01 12", "1/2/3 | 01 12"),
        ("3 2\n1 2\n1 3\n", "1/2/3 | 01 02", "1/2/3 | 01 02 12"),
    ] {
        assert!(read(file).unwrap_err().to_string().contains("--header"), "{file}");
        assert_eq!([true, false].map(|header| read_with(file, Some(header)).unwrap()), [yes, no]);
    }
    assert!(
        read_with("row,u,v\n1,5,6\n2,6,7\n", Some(true))
            .unwrap_err()
            .to_string()
            .contains("source and target")
    );
    assert!(read_with("5 2\n1 2\n2 3\n", Some(true)).unwrap_err().to_string().contains("number of vertices"));
}

#[test]
fn a_wrong_or_ambiguous_file_names_its_cause() {
    for (file, cause) in [
        ("p edge 3 2\ne 1 2\ne 2 7\n", "line 3: there is no vertex '7'"),
        ("p edge 3 2\ne 0 2\n", "line 2: there is no vertex '0'"),
        ("p edge 3 1\ne 2 2\n", "line 2: the vertex '2' is joined to itself"),
        ("p edge 3 3\ne 1 2\n", "line 1: this line promises 3"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", "no mirror image"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 2\n", "square"),
        ("%%MatrixMarket matrix coordinate integer symmetric\n2 2 1\n2 1 0\n", "line 3"),
        ("e 1 2\ne 2 3\n", "a mark such as 'e'"),
        ("1 → 2\n2 → 3\n", "a mark"),
        (",source,target\n0,1,2\n1,2,3\n", "without its row numbers"),
        ("Friends\nsource,target\na,b\n", "line 1: this does not have two names"),
        ("source,target\na,b\nsource,target\n", "line 3: this could be an edge, or the header again"),
        ("from,to\na,b\nb,NA\n", "line 3: R writes NA"),
        ("a b\nb b\n", "line 2: the vertex 'b'"),
        ("0 1 2\n1 2\n", "lists of neighbours"),
        ("0 1 2\n1 0 2\n2 0 1\n", "lists of neighbours"),
        ("0 1 0\n1 0 1\n0 1 0\n", "a weight of 0"),
        ("1 2\n2 {}\n3 {}\n", "line 2: this is no edge"),
        ("0 [1]\n1 [0]\n", "line 1: this is no edge"),
        ("a,b\nb,c # bridge\nc,a\n", "line 2: this is no edge"),
        ("a\tb\nb\tc 5\nc\ta\n", "line 2: this is no edge"),
        ("1 0 1\n2 0 2\n3 1 2\n", "numbered rows"),
        ("1 a\n2 b\n#\n1 2\n", "line 3"),
        ("a b\nb c\n// end\n", "line 3: this is no edge"),
        ("edge(0,1).\nedge(0,2).\n", "line 1: this is no edge"),
        ("- [0, 1]\n- [0, 2]\n", "line 1: this is no edge"),
        ("# a\nb 1.5\nc 1.5\n# b\nc 1.5\n", "line 4: this may be no comment"),
        ("5 1\n1 2\n", "the numbers of vertices and edges"),
        ("0: 1\n1: 2\n", "line 1: this is no edge"),
        ("0 1 2 3\n1 2\n", "line 1: this has more than an edge"),
        ("5\n1 2\n2 5\n", "line 1: this does not have two names"),
        ("a,b\nb,\"c\nc,a\n", "line 2: a quote"),
        ("a,b\nb;c\nc,a\n", "line 2"),
        ("a,b\n#1 Ave,b\n", "line 2: this may be no comment"),
        ("a,b\nM\u{fffd}ller,b\n", "line 2: this is not text in UTF-8"),
        ("DQc\nDQ\n", "line 2: this is neither graph6 nor sparse6: 5 vertices take 3"),
        ("&DI?AO?\n", "directed"),
        ("graph [\n  node [\n    id 0\n  ]\n]\n", "nx.read_gml(\"g\""),
        ("// a path\nstrict graph G {\na -- b\n}\n", "DOT"),
        ("<?xml version='1.0'?>\n<graphml xmlns='x'>\n</graphml>\n", "GraphML"),
        ("*Vertices 2\n*Edges\n1 2\n", "Pajek"),
        ("# nothing\n", "no graph"),
    ] {
        let error = read(file).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(cause), "{file}: {error}");
    }
    assert_eq!(read("p edge 99999999999999999999 0").unwrap_err().kind(), ErrorKind::Limit);
}
