//! Edge lists: one separator, and on every line two names and at most a number or a `{…}`.

use std::borrow::Cow;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::fields::{Cells, content, is_blank, split};
use crate::chess::named_graph::{NamedGraph, has_loop, normalized, require_room, require_size};
use crate::runtime::text_file::TextFile;
use crate::{Result, Settings};

/// What headers call the two ends of an edge, without case, spaces or punctuation.
const HEADERS: &str = "source,target source,destination src,dst src,dest from,to tail,head node1,node2 vertex1,vertex2 \
    fromnode,tonode fromnodeid,tonodeid sourceid,targetid fromid,toid id1,id2";

const ADVICE: &str = "give two names on each line, with one kind of separator, and quote a name with spaces";

type Names<'a> = IndexSet<Cow<'a, str>, FxBuildHasher>;

/// Numerical programs save the integer 7 as `7.0` or `7.000e+00`.
fn integer(cell: &str) -> Option<i64> {
    let value = cell.parse().ok().filter(|value: &f64| value.fract() == 0.0 && value.abs() < 1e15)? as i64;
    (cell.contains('.') || value.to_string() == cell).then_some(value)
}

fn is_number(cell: &str) -> bool {
    let is_decimal = |text: &str| text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    cell.replace(',', ".").splitn(2, '/').all(is_decimal)
}

/// The columns of the two ends, if these cells are a header for certain.
fn known_header(cells: &Cells) -> Option<[usize; 2]> {
    let plain = |cell: &Cow<str>| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let column = |end: &str| cells.iter().position(|cell| plain(cell) == end);
    let ends = HEADERS.split_whitespace().find_map(|pair| pair.split(',').filter_map(column).collect_array());
    ends.or((column("weight") == Some(2)).then_some([0, 1]))
}

/// The two names, and the number or `{…}` after them. Only under a header may the second name be empty.
fn edge(
    text: &str,
    separator: Option<char>,
    header: Option<[usize; 2]>,
) -> Result<[Cow<'_, str>; 3], &'static str> {
    let mut cells = split(text, separator).ok_or("a quote or a bracket is not closed")?;
    let is_vertex = header.is_some() && cells.len() > 1;
    let [a, b] = header.unwrap_or([0, 1]).map(|at| cells.get_mut(at).map(std::mem::take).unwrap_or_default());
    let label = cells.into_iter().filter(|cell| !cell.is_empty()).at_most_one();
    let label = label.or(Err("this has more than an edge and its number, as a list of neighbours would"))?;
    // Without quotes, such a name is rather several, or has a comment in it, or is part of another format.
    let is_odd = |name: &str| {
        let is_numbers =
            name.contains(' ') && name.split([' ', ':']).all(|own| own.is_empty() || is_number(own));
        let is_opener = ["{", "%", "//", "/*"].iter().any(|mark| name.starts_with(mark));
        let is_marked = name.ends_with(':') || name.contains([',', ';', '\t', '#']) || is_opener;
        let is_cut = name.matches(['(', '[']).count() != name.matches([')', ']']).count();
        let is_quoted = || text.contains(&format!("\"{}", &name[..name.ceil_char_boundary(1)]));
        (is_numbers || is_marked || is_cut) && !name.starts_with(['(', '[']) && !is_quoted()
    };
    // In `0 [1, 2]` and `a,b 5`, the second cell is more than a name.
    let ends_in_number = |name: &str| name.rsplit_once(' ').is_some_and(|own| is_number(own.1));
    let shape = |name: &str| (name.starts_with(['(', '[']), ends_in_number(name));
    match label.unwrap_or_default() {
        _ if a.is_empty() || b.is_empty() && !is_vertex => Err("this does not have two names"),
        _ if is_odd(&a) || is_odd(&b) || header.is_none() && shape(&a) != shape(&b) => Err("this is no edge"),
        _ if (a == "NA" || b == "NA") && !text.contains("\"NA\"") => Err("R writes NA for a missing name"),
        label if label.parse() == Ok(0.0) => Err("programs disagree on whether a weight of 0 is an edge"),
        label if label.is_empty() || is_number(&label) || label.starts_with('{') => {
            Ok([normalized(a), normalized(b), label])
        }
        _ => Err("only a number or {...} may follow the two names, and a header needs --header yes"),
    }
}

/// The separator of the last line. Without one, white space parts the cells.
fn separator(file: &TextFile) -> Result<Option<char>> {
    let (line, text) = content(file).last().expect("the file has content");
    let mark =
        ['\t', ';', ','].into_iter().find(|&own| split(text, Some(own)).is_some_and(|all| all.len() > 1));
    match (edge(text, mark, None), edge(text, None, None)) {
        (Ok(one), Ok(other)) if one != other => {
            Err(file.fault(line, format!("this has two separators; {ADVICE}")))
        }
        (Err(_), Ok(_)) => Ok(None),
        _ => Ok(mark),
    }
}

/// The graph, and whether its edges carry numbers. `has_header` settles a first row that is in doubt.
pub(super) fn read(
    file: &TextFile,
    has_header: Option<bool>,
    weighs: bool,
    settings: &Settings,
) -> Result<(NamedGraph, bool)> {
    let separator = separator(file)?;
    let cells = |text| {
        let mut cells = split(text, separator).unwrap_or_default();
        while cells.pop_if(|last| last.is_empty()).is_some() {}
        cells
    };
    let (first, top) = content(file).next().map(|(line, text)| (line, cells(text))).unwrap_or_default();
    let header = known_header(&top).or(has_header.map(|_| [0, 1])).filter(|_| has_header != Some(false));
    if top.len() > 2 && top[0].is_empty() {
        return Err(file.fault(first, "the first column has no name; save the table without its row numbers"));
    }
    let (mut names, mut edges, mut weights) = (Names::default(), Vec::new(), Vec::new());
    // Of the third cells: how many are numbers, how many whole, and how many could be a further end of an edge.
    let (mut numbered, mut whole, mut like_ends, mut greatest, mut has_weights) = (0, 0, 0, None, false);
    for (line, text) in file.lines().filter(|own| !is_blank(own.1) && (header.is_none() || own.0 > first)) {
        settings.spend(200).and_then(|()| require_size(names.len(), edges.len()))?;
        if let Some(rest) = text.trim_start().strip_prefix(['#', '%']) {
            let is_edge = rest.starts_with(char::is_alphanumeric) && edge(rest, separator, header).is_ok();
            // In TGF a bare # starts the edges, and in LGL `# name` starts the neighbours of a vertex.
            let is_heading = rest.is_empty() && !edges.is_empty() || names.contains(rest.trim());
            if is_edge && known_header(&cells(rest)).is_none() || is_heading {
                return Err(
                    file.fault(line, "this may be no comment; remove it, or quote it if it is an edge")
                );
            }
            continue;
        }
        let wrong = |why| file.fault(line, format!("{why}; {ADVICE}"));
        let [a, b, label] = edge(text, separator, header).map_err(wrong)?;
        if header.is_some() && cells(text).len() > top.len() {
            return Err(file.fault(line, "this row has more cells than the header"));
        } else if header.is_some() && cells(text) == top && !is_number(&a) {
            return Err(file.fault(line, "this could be an edge, or the header again; remove one of the two"));
        } else if a == b || integer(&a).is_some() && integer(&a) == integer(&b) {
            return Err(file.fault(line, has_loop(&a)));
        }
        has_weights |= label.contains(|c: char| c.is_ascii_digit());
        numbered += usize::from(is_number(&label));
        if let Ok(third) = label.parse() {
            (whole, greatest) = (whole + 1, greatest.max(Some(third)));
            like_ends += usize::from(integer(&b).is_some_and(|own| own != third));
        }
        let ends = [a, b].into_iter().filter(|end| !end.is_empty());
        edges.extend(ends.map(|end| names.insert_full(end).0 as u32).collect_array::<2>());
        weights.extend((weighs && weights.len() < edges.len()).then(|| label.into_owned()));
    }
    let numbers = names.iter().map(|name| integer(name)).collect_vec();
    let sizes = top.iter().map(|cell| integer(cell)).collect_vec();
    let has_mark = whole == edges.len() && numbers.iter().filter(|own| own.is_none()).count() == 1;
    let are_ends = like_ends == edges.len() && Some(&greatest) <= numbers.iter().max();
    let doubt = match header {
        _ if names.is_empty() => Some("no edge follows this header"),
        Some(_) if known_header(&top).is_some() => None,
        Some(_) if like_ends == edges.len() => Some("call the columns of the ends source and target"),
        Some(_) => matches!(sizes[..], [Some(vertices @ 1..), Some(_)] if vertices != names.len() as i64)
            .then_some("the edges have another number of vertices; for those with no edge, use DIMACS"),
        None if (1..edges.len()).contains(&numbered) => {
            Some("only some lines have a number, as lists of neighbours would")
        }
        None if has_header.is_some() => None,
        None if has_mark || are_ends && edges.iter().map(|edge| edge[0]).all_unique() => Some(
            "this could be lists of neighbours, numbered rows, or edges with a mark such as 'e' or '-'; \
             for edges with weights, add --header no",
        ),
        None => doubt(&numbers, &edges),
    };
    doubt.map_or(Ok(()), |why| Err(file.fault(first, why)))?;
    require_room(names.len(), edges.len(), settings)?;
    Ok((graph(names, numbers, &mut edges)?.weighted(&edges, &weights)?, has_weights))
}

/// Why the first row, whose names are the vertices 0 and 1, could be something else than an edge.
fn doubt(numbers: &[Option<i64>], edges: &[[u32; 2]]) -> Option<&'static str> {
    let (mut later, count) = (edges[1..].as_flattened().iter(), edges.len() as i64 - 1);
    if numbers.contains(&None) {
        let why =
            "this could be a header, since no other line has its names; add --header yes, or --header no";
        return (count > 0 && later.all(|&end| end > 1)).then_some(why);
    }
    // Writers disagree on whether an edge counts once or once each way.
    let is_count = numbers[1].is_some_and(|own| [own, 2 * own].contains(&count) || own == 2 * count)
        || count > 1 && numbers[1] > numbers[0];
    let why = "this could be an edge, or the numbers of vertices and edges; add --header no, or --header yes";
    (count > 0 && is_count && later.all(|&end| numbers[end as usize] <= numbers[0])).then_some(why)
}

/// If all names are numbers they are put in order, and otherwise they keep that of the file.
fn graph(names: Names, numbers: Vec<Option<i64>>, edges: &mut [[u32; 2]]) -> Result<NamedGraph> {
    let Some(numbers) = numbers.into_iter().collect::<Option<Vec<_>>>() else {
        return NamedGraph::new(names.into_iter().map(Cow::into_owned).collect(), edges);
    };
    let sorted = numbers.iter().sorted_unstable().dedup().collect_vec();
    for end in edges.as_flattened_mut() {
        *end = sorted.partition_point(|own| **own < numbers[*end as usize]) as u32;
    }
    NamedGraph::new(sorted.iter().map(ToString::to_string).collect(), edges)
}
