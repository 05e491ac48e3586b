program shu;
var n,m,i,j:integer;
    memo:array[1..20,1..20] of longint;
function ways(x,y:integer):longint;
begin
  if (x>n) or (y<1) or (y>m) then exit(0);
  if (x=n) and (y=m) then exit(1);
  if memo[x,y]<0 then
    memo[x,y]:=ways(x+1,y+2)+ways(x+2,y+1)
              +ways(x+2,y-1)+ways(x+1,y-2);
  ways:=memo[x,y];
end;
begin
  write('n m? ');
  readln(n,m);
  for i:=1 to n do
    for j:=1 to m do
      memo[i,j]:=-1;
  writeln('On a ',n,'x',m,' board there are ',ways(1,1),' paths from (1,1) to (',n,',',m,').');
end.
