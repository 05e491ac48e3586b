program treap;
type
  link = ^node;
  node = record key, weight, size: longint; son: array[boolean] of link end;
var root, null: link; n, i, x: longint; op: char;

procedure update(p: link); inline;
begin with p^ do size := son[false]^.size + son[true]^.size + 1 end;

procedure rotate(var p: link; side: boolean);
var q: link;
begin
  q := p^.son[side]; p^.son[side] := q^.son[not side]; q^.son[not side] := p;
  update(p); update(q); p := q
end;

procedure insert(var p: link; x: longint);
var side: boolean;
begin
  if p = null then begin
    new(p);
    with p^ do begin key := x; weight := random(maxlongint); size := 1; son[false] := null; son[true] := null end;
    exit
  end;
  side := x > p^.key;
  insert(p^.son[side], x); update(p);
  if p^.son[side]^.weight > p^.weight then rotate(p, side)
end;

function kth(p: link; k: longint): longint;
begin
  with p^ do
    if k = son[false]^.size + 1 then exit(key)
    else if k <= son[false]^.size then exit(kth(son[false], k))
    else exit(kth(son[true], k - son[false]^.size - 1))
end;

begin
  new(null); fillchar(null^, sizeof(null^), 0); root := null;
  readln(n);
  for i := 1 to n do begin
    readln(op, x);
    case upcase(op) of
      'I': insert(root, x);
      'K': writeln(kth(root, x), ' root ', root^.key)
    end
  end
end.
