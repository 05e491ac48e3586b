program suoyou;
const xx:array[1..4] of integer=(2,1,-1,-2);
      yy:array[1..4] of integer=(1,2,2,1);
var n,m,t:integer;
    a:array[1..20,1..2] of integer;
procedure print(k:integer);
var j:integer;
begin
  t:=t+1;
  write('No.',t,': ');
  for j:=1 to k-1 do
    write(a[j,1],',',a[j,2],'-->');
  writeln(n,',',m);
end;
procedure search(k:integer);
var j:integer;
begin
  for j:=1 to 4 do
    if (a[k-1,1]+yy[j]<=n) and (a[k-1,2]+xx[j]>=1) and (a[k-1,2]+xx[j]<=m) then
    begin
      a[k,1]:=a[k-1,1]+yy[j];
      a[k,2]:=a[k-1,2]+xx[j];
      if (a[k,1]=n) and (a[k,2]=m) then print(k)
      else search(k+1);
    end;
end;
begin
  readln(n,m);
  a[1,1]:=1; a[1,2]:=1;
  t:=0;
  search(2);
  if t=0 then writeln('No way!')
  else writeln('共有 ',t,' 条路径');
end.
