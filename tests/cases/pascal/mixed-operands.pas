{ Reals, sets, pointers and jumps, with each kind of operand that the interpreter treats apart. }
uses math;
label 1, 2, 3;
type
  link = ^cell;
  cell = record weight: double; next: link end;
  small = set of 0..20;
var
  a, b: double; s: single; e: extended; table: array[1..3] of double; wides: array[1..3] of extended;
  i, j: longint; big: int64; huge: qword;
  few: small; rows: array[1..2] of small; many: set of char;
  head, node: link;

function half(x: double): double;
begin half := x / 2 end;

procedure grow(var x: double; var members: small);
begin x := x * x + 1; members := members + [round(x)] - [3] end;

begin
  a := 1.5; i := -7; big := 9007199254740993; huge := high(qword); s := 0.1; e := 0.1;
  b := big; writeln(b:0:0); b := huge; writeln(b / 1e10:0:3); b := s; writeln(b:0:12);
  for j := 1 to 3 do begin table[j] := half(a * j - i); wides[j] := e * j + table[j]; s := s * j + a end;
  writeln(table[3]:0:4, ' ', wides[3]:0:17, ' ', s:0:5, ' ', sqrt(sqr(a) + abs(i - a)):0:10);
  b := 0.1;
  writeln(b = 0.1, e = 0.1, b < e, b > e, a <= 1.5, s > a, i < a, table[1] <> table[2], abs(b - e) < 1e-9);

  few := [3, 4]; grow(a, few); rows[2] := few * [4] + [20]; many := ['a']; many := many + [#200] - ['b'];
  for j := -1 to 40 do if (j in few) or (j in rows[2]) then write(j, ' ');
  writeln(#200 in many, 'b' in many, 'a' in many, i in [1..3], 2 in [i + 8..j, 0]);

  for j := 1 to 3 do begin new(node); node^.weight := table[j]; node^.next := head; head := node end;
  writeln(head^.next^.weight:0:2, head = node, head^.next <> nil, head^.next^.next^.next = nil);
  writeln(abs(i), ' ', abs(i - big), ' ', min(i, j), ' ', max(big, i));

  i := 0;
  1: inc(i);
  if i = 2 then goto 2;
  if i > 3 then goto 3;
  if i > 100 then begin 2: write('inside ') end;
  write(i, ' ');
  goto 1;
  3: writeln
end.
