program calculator;
label 99;
const rank: array['('..'/'] of shortint = (0, 0, 2, 1, -1, 1, -1, 2);
var s: string; at, tops, topn: byte; numbers: array[0..50] of real; signs: array[0..50] of char;

function pop: real;
begin pop := numbers[topn]; dec(topn) end;

procedure push(x: real);
begin inc(topn); numbers[topn] := x end;

procedure apply;
var b: real;
begin
  b := pop;
  case signs[tops] of
    '+': push(pop + b);
    '-': push(pop - b);
    '*': push(pop * b);
    '/': push(pop / b)
  end;
  dec(tops)
end;

function number: real;
var from: byte; code: word;
begin
  from := at;
  while s[at] in ['0'..'9', '.'] do inc(at);
  val(copy(s, from, at - from), number, code)
end;

begin
  while not seekeof do begin
    readln(s);
    if s = 'end' then goto 99;
    while pos(' ', s) > 0 do delete(s, pos(' ', s), 1);
    s := '(' + s + ')'; at := 1;
    while at <= length(s) do
      if s[at] in ['0'..'9'] then push(number)
      else begin
        if s[at] <> '(' then while (signs[tops] <> '(') and (rank[signs[tops]] >= rank[s[at]]) do apply;
        if s[at] = ')' then dec(tops) else begin inc(tops); signs[tops] := s[at] end;
        inc(at)
      end;
    str(pop:0:10, s);
    while s[length(s)] = '0' do dec(s[0]);
    if s[length(s)] = '.' then dec(s[0]);
    writeln(s)
  end;
99:
end.
